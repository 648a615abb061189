package io.serai.warehouse.usage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.warehouse.Cursor;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Session;
import io.serai.warehouse.WarehouseFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class QueryStatisticsTest extends WarehouseFixture {
  private static final String HITS =
      "SELECT table_name, column_name, role, hits FROM repository.query_column_hit ORDER BY 1, 2, 3";

  @BeforeEach
  void fill() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, a int, b text)",
        "INSERT INTO t SELECT i, i % 2, 'x' FROM generate_series(1, 100) i");
  }

  @Test
  void eachStatementHasARow() {
    run("SET application_name = report", "SELECT a FROM t WHERE id < 4; UPDATE t SET a = 1");
    fails("42703", "SELECT c FROM t");
    fails("42601", "SELECT 'x' FROM FROM t");
    warehouse.execute("SELECT b FROM t WHERE id = $1", 77);
    run("PREPARE p AS SELECT $1::text", "EXECUTE p('private')");

    assertThat(recorded("user_name, application, statement, rows, outcome, sqlstate", "id > 3"))
        .containsExactly(
            "admin|report|SELECT a FROM t WHERE id < 4|3|succeeded|00000",
            "admin|report|UPDATE t SET a = $1|100|succeeded|00000",
            "admin|report|SELECT c FROM t|0|failed|42703",
            "admin|report|SELECT $1 FROM FROM t|0|failed|42601",
            "admin||SELECT b FROM t WHERE id = $1|1|succeeded|00000",
            "admin|report|PREPARE p AS SELECT $1::text|0|succeeded|00000",
            "admin|report|SELECT $1::text|1|succeeded|00000");
    assertThat(recorded("bool_and(elapsed_ms > 0 AND now() - started_at < '1 min')", "true"))
        .containsExactly("true");
  }

  @Test
  void aPortalIsOneStatementHoweverItIsFetched() {
    ResultSink ignored =
        new ResultSink() {
          @Override
          public void columns(List<ResultColumn> columns) {}

          @Override
          public void rows(Batch rows) {}

          @Override
          public void notice(Problem notice) {}
        };
    try (Session own = warehouse.session()) {
      PreparedStatement read = own.prepare(own.parse("SELECT b FROM t").get(0), List.of());
      for (int fetches : new int[] {1, 3}) {
        try (Cursor cursor = own.open(read, List.of(), ignored)) {
          IntStream.range(0, fetches).forEach(i -> cursor.fetch(40, ignored));
        }
      }
    }

    assertThat(recorded("rows", "command = 'SELECT'")).containsExactly("40", "100");
    assertThat(rows(HITS)).containsExactly("public.t|b|select|2");
  }

  @Test
  void theViewThatAnswersIsShownUnderTodaysName() {
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT a, count(*) FROM t GROUP BY a",
        "SELECT * FROM v",
        "SELECT count(*) FROM t GROUP BY a",
        "SYNC",
        "ALTER MATERIALIZED VIEW v RENAME TO w");

    assertThat(recorded("statement, view_name", "view_name IS NOT NULL"))
        .containsExactly("SELECT count(*) FROM t GROUP BY a|public.w");
  }

  @Test
  void hitsHaveRolesAndFollowRenamesAndDrops() {
    run("CREATE TABLE u (id int, c int)");
    String query =
        "SELECT max(b) FROM t JOIN u ON u.id = t.id WHERE c > 0 GROUP BY a ORDER BY min(c)";
    run(query, query, "DELETE FROM t WHERE id = 0", "SYNC");
    restart();
    run(
        "ALTER TABLE t RENAME a TO z",
        "ALTER TABLE u DROP id",
        "ALTER TABLE u RENAME TO v",
        "SYNC");

    assertThat(rows(HITS))
        .containsExactly(
            "public.t|b|select|2",
            "public.t|id|filter|1",
            "public.t|id|join|2",
            "public.t|z|group|2",
            "public.v|c|filter|2",
            "public.v|c|order|2");
  }

  @Test
  void aPurgeTakesConstantsOutOfEveryFile() throws IOException {
    run("SELECT a FROM t WHERE b = 'confidential'", "SYNC", "CHECKPOINT");
    run("SELECT id FROM t WHERE b = 'confidential'", "DROP TABLE t", "PURGE ARCHIVE");

    assertThat(recorded("statement", "command = 'SELECT'"))
        .containsExactly("SELECT a FROM t WHERE b = $1", "SELECT id FROM t WHERE b = $1");
    warehouse.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("confidential");
      }
    }
  }

  @Test
  void aVolatileCallHitsItsArgument() {
    run("SELECT random(), pg_sleep(a * 0) FROM t WHERE id = 1", "SYNC");

    assertThat(rows(HITS)).containsExactly("public.t|a|select|1", "public.t|id|filter|1");
  }

  @Test
  void aFloodIsCountedInFull() {
    int each = Tray.BURST;
    IntStream.range(0, 2)
        .parallel()
        .forEach(
            thread -> {
              try (Session own = warehouse.session()) {
                for (int i = 0; i < each; i++) {
                  own.execute("SELECT b FROM t WHERE id = 1");
                }
              }
            });

    assertThat(recorded("sum(calls), sum(rows), max(calls) > 1", "command = 'SELECT'"))
        .containsExactly(2 * each + "|" + 2 * each + "|true");
    assertThat(rows(HITS)).contains("public.t|id|filter|" + 2 * each);
  }

  @Test
  void retentionBoundsRowsAndAge() {
    run("ALTER SYSTEM SET statistics_max_rows = 5");
    IntStream.range(0, 20).forEach(i -> run("SELECT " + i));
    assertThat(recorded("statement", "true")).hasSize(5).endsWith("SELECT 19");

    run("ALTER SYSTEM SET statistics_retention = '0'");
    assertThat(recorded("statement", "true")).isEmpty();

    fails("22023", "ALTER SYSTEM SET statistics_max_rows = 'many'");
    fails("22023", "ALTER SYSTEM SET statistics_retention = 7");
  }

  @Test
  void recordingCanBeTurnedOffForGood() {
    run("ALTER SYSTEM SET query_statistics = off");
    restart();
    run("SELECT b FROM t");

    assertThat(recorded("statement", "command = 'SELECT'")).isEmpty();
  }

  @Test
  void readingTheStatisticsAddsNothingToThem() {
    run("CREATE MATERIALIZED VIEW n AS SELECT count(*) FROM repository.query_statistics", "SYNC");
    Usage usage = Usage.of(engine());
    usage.flush().join();
    long before = commitGroups();

    run("SELECT * FROM n", "SELECT * FROM repository.query_column_hit");
    usage.flush().join();

    assertThat(commitGroups()).isEqualTo(before);
  }

  private List<String> recorded(String columns, String condition) {
    run("SYNC");
    return rows(
        "SELECT %s FROM (SELECT * FROM repository.query_statistics WHERE %s ORDER BY id) s"
            .formatted(columns, condition));
  }
}
