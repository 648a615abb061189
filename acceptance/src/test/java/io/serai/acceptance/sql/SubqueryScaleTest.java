package io.serai.acceptance.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Subqueries over keys with many rows, and many subqueries in one statement. */
class SubqueryScaleTest {
  private static final String TABLES =
      """
      CREATE TABLE r (id integer PRIMARY KEY, k integer, x numeric);
      CREATE TABLE s (id integer PRIMARY KEY, k bigint, y numeric(6,1));
      INSERT INTO r SELECT i, nullif(i % 4, 3), nullif(i % 97, 5) FROM generate_series(1, 800) i;
      INSERT INTO s SELECT i, nullif(i % 4, 2), nullif(i % 50 + 20, 30) FROM generate_series(1, 800) i
      """;

  private static final List<String> BOUNDED =
      List.of(
          "SELECT id FROM r WHERE EXISTS (SELECT FROM s WHERE s.k = r.k AND y > x)",
          "SELECT id FROM r WHERE NOT EXISTS (SELECT FROM s WHERE s.k = r.k AND y <= x)",
          "SELECT id, EXISTS (SELECT FROM s WHERE s.k IS NOT DISTINCT FROM r.k AND y >= x) FROM r",
          "SELECT id FROM r WHERE x > (SELECT avg(y) FROM s WHERE s.k = r.k)",
          "SELECT id FROM r WHERE x > ALL (SELECT y FROM s WHERE s.k = r.k AND y > 0)");

  private Connection postgres;
  private Connection serai;
  private String schema;

  @BeforeEach
  void createTables() throws SQLException {
    schema = PostgresServer.shared().createDatabase("scale");
    postgres = PostgresServer.shared().connect(schema);
    serai = SeraiProcess.shared().connect();
    Answer.of(serai, "CREATE SCHEMA %1$s; SET search_path = %1$s".formatted(schema));
    Answer.of(postgres, "SET jit = off");
    change(TABLES);
  }

  @AfterEach
  void dropTables() throws SQLException {
    Answer.of(serai, "DROP SCHEMA " + schema + " CASCADE");
    serai.close();
    postgres.close();
  }

  @Test
  void eachKeyHasABoundThatMoves() throws SQLException {
    for (int i = 0; i < BOUNDED.size(); i++) {
      Answer.of(serai, "CREATE MATERIALIZED VIEW v" + i + " AS " + BOUNDED.get(i));
      assertThat(Answer.of(serai, "EXPLAIN MAINTENANCE v" + i).rows())
          .anyMatch(step -> step.contains("Move the bound"));
    }
    Random random = new Random(1);
    for (int commit = 0; commit < 12; commit++) {
      change(
          """
          DELETE FROM s WHERE k = %d AND y > %d;
          INSERT INTO s VALUES (%d, nullif(%d, 4), %d.5);
          UPDATE r SET x = %d, k = nullif(%d, 4) WHERE id %% 40 = %d"""
              .formatted(
                  random.nextInt(4),
                  random.nextInt(120) - 50,
                  1000 + commit,
                  random.nextInt(5),
                  random.nextInt(99),
                  random.nextInt(99),
                  random.nextInt(5),
                  random.nextInt(40)));
      for (int i = 0; i < BOUNDED.size(); i++) {
        assertAgrees("v" + i, BOUNDED.get(i));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x NOT IN (SELECT y FROM s WHERE s.id = #)",
        "x NOT IN (SELECT y FROM s WHERE s.k = r.k AND s.id % 200 = #)",
        "(SELECT count(*) FROM s WHERE s.id < r.k AND y > #) < 2",
        "(SELECT sum(s.id + #) FROM s WHERE s.id = r.id) > 99",
        "(r.id = # OR x > ANY (SELECT y + r.k FROM s WHERE s.id = r.id + #))"
      })
  void aStatementMayHoldManySubqueries(String condition) throws SQLException {
    List<String> all =
        IntStream.rangeClosed(1, 12).mapToObj(i -> condition.replace("#", "" + i)).toList();
    String query =
        "SELECT id, ARRAY[%s] FROM r WHERE id < 200 AND %s"
            .formatted(String.join(", ", all), String.join(" AND ", all));
    Answer.of(serai, "CREATE MATERIALIZED VIEW many AS " + query);
    change("DELETE FROM s WHERE id % 3 = 0; UPDATE r SET x = 90 WHERE id % 5 = 0");
    assertAgrees("many", query);
  }

  @Test
  void updateAndDeleteTakeCorrelatedSubqueries() throws SQLException {
    for (String change :
        List.of(
            "UPDATE r SET x = (SELECT max(y) + r.id FROM s WHERE s.k = r.k) WHERE id % 2 = 0",
            "UPDATE s SET (k, y) = (SELECT k, x FROM r WHERE r.id = s.id * 2) WHERE id % 3 = 0",
            "DELETE FROM r WHERE EXISTS (SELECT FROM r o WHERE o.x = r.x AND o.id < r.id)",
            "DELETE FROM s WHERE (id, k) NOT IN (SELECT id, k FROM r WHERE r.x > s.y)")) {
      assertThat(Answer.of(serai, change)).as(change).isEqualTo(Answer.of(postgres, change));
      assertAgrees("r", "TABLE r");
      assertAgrees("s", "TABLE s");
    }
  }

  private void change(String statements) throws SQLException {
    Answer.of(postgres, statements);
    Answer.of(serai, statements);
  }

  private void assertAgrees(String relation, String query) throws SQLException {
    assertThat(Answer.of(serai, "TABLE " + relation).inAnyOrder())
        .as(query)
        .isEqualTo(Answer.of(postgres, query).inAnyOrder());
  }
}
