package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A volatile function is called once for each row, whatever the planner does around it. */
class VolatileFunctionsTest extends WarehouseFixture {
  @BeforeEach
  void createTables() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, k int)",
        "INSERT INTO t SELECT g, g % 2 FROM generate_series(1, 200) g",
        "CREATE TABLE twins (k int)",
        "INSERT INTO twins SELECT 1 FROM t",
        "CREATE VIEW dice AS SELECT id, random() AS r FROM t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          200  # SELECT count(DISTINCT random()) FROM twins
          200  # SELECT count(DISTINCT gen_random_uuid()) FROM twins
          400  # SELECT count(DISTINCT r) FROM (SELECT random() r FROM t UNION ALL SELECT random() FROM t) s
          0    # SELECT count(*) FROM dice WHERE r <> r
          0    # SELECT count(*) FROM (SELECT random() a, random() b FROM t) s WHERE a = b
          0    # SELECT count(*) FROM dice a JOIN dice b USING (id, r)
          0    # SELECT count(*) FROM t WHERE random() BETWEEN 0.6 AND 0.4
          9    # WITH d AS (TABLE dice) SELECT count(*) FROM d a JOIN d b USING (id, r) WHERE a.id < 10
          true # SELECT count(*) BETWEEN 1 AND 199 FROM twins WHERE random() < 0.5
          true # SELECT count(*) BETWEEN 1 AND 199 FROM t a JOIN t b ON a.id = b.id AND random() < 0.5
          2    # SELECT count(*) FROM (SELECT floor(random() * 2) FROM t GROUP BY floor(random() * 2)) s
          2    # SELECT count(DISTINCT b) FROM (SELECT floor(random() * 99) b FROM t GROUP BY floor(random() * 99) ORDER BY floor(random() * 99) LIMIT 2) s
          1    # SELECT count(DISTINCT r) FROM (SELECT random() r) s, t
          1    # SELECT count(DISTINCT (SELECT random())) FROM t
          200  # SELECT count(DISTINCT (SELECT random() WHERE t.k >= 0)) FROM t
          200  # SELECT count(DISTINCT r) FROM twins, LATERAL (SELECT random() r, twins.k) s
          200  # SELECT count(DISTINCT r) FROM twins w LEFT JOIN LATERAL (SELECT max(random()) r FROM t WHERE t.k = w.k) s ON true
          1    # WITH d AS (SELECT random() r) SELECT count(DISTINCT (SELECT r FROM d WHERE t.k >= 0)) FROM t
          20   # WITH RECURSIVE w (n, r) AS (SELECT 1, random() UNION ALL SELECT n + 1, random() FROM w WHERE n < 20) SELECT count(DISTINCT r) FROM w
          200  # SELECT count(DISTINCT r) FROM (SELECT row_number() OVER (ORDER BY random()), random() r FROM twins) s
          true # SELECT b > a FROM (SELECT clock_timestamp() a, pg_sleep(0.002), clock_timestamp() b) s
          """)
  void callsAreNeitherMergedNorRepeated(String expected, String query) {
    assertThat(rows(query)).containsExactly(expected);
  }

  @Test
  void eachRowGetsItsOwnDefaultAndItsOwnUpdate() {
    run(
        "CREATE TABLE d (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), a float8 DEFAULT random(), b float8 DEFAULT random(), n int)",
        "INSERT INTO d (n) VALUES (1), (2), (3)",
        "INSERT INTO d DEFAULT VALUES",
        "INSERT INTO d DEFAULT VALUES",
        "INSERT INTO d (n) SELECT k FROM twins",
        "UPDATE d SET b = DEFAULT WHERE n = 1");
    assertThat(rows("SELECT count(DISTINCT a), count(DISTINCT b), bool_or(a = b) FROM d"))
        .containsExactly("205|205|false");
  }

  @Test
  void aMaterializedViewRefusesThemEvenThroughAPlainView() {
    for (String query :
        List.of("SELECT random()", "SELECT id FROM dice", "SELECT (SELECT max(r) FROM dice)")) {
      assertThat(fails("0A000", "CREATE MATERIALIZED VIEW m AS " + query).message())
          .isEqualTo("random() in a materialized view is not supported");
    }
  }

  @Test
  void whatCannotBeCalledAtTheRightTimeIsRefused() {
    fails("0A000", "SELECT FROM t a LEFT JOIN t b ON random() < 0.5");
    fails("0A000", "SELECT CASE WHEN k = 5 THEN pg_sleep(100) END FROM t");
    fails("0A000", "SELECT FROM t LIMIT random()");
  }

  @Test
  void aSleepNoticesCancellation() {
    run("SET statement_timeout = 50");
    fails("57014", "SELECT pg_sleep(1000)");
  }

  @Test
  void otherConditionsStillBoundTheScan() {
    assertThat(rows("EXPLAIN SELECT id FROM t WHERE random() < 0.5 AND id = 3"))
        .anyMatch(line -> line.contains("Call random() for each row"))
        .anyMatch(line -> line.contains("where id = 3"));
  }
}
