package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * When each rule reads a view and when it must not. Every answer is compared with a plain plan's.
 */
class AnswerFromViewTest extends WarehouseFixture {
  private static final String TOTAL = "SELECT sum(x) FROM t";

  @BeforeEach
  void fill() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, a int, b int, x int, f float8, n numeric, at timestamptz)",
        """
        INSERT INTO t SELECT i, i % 10, i % 7, nullif(i % 5, 0), 0.1 * i, round(1.0, i % 3),
          timestamptz '2020-01-01 00:00Z' + i * interval '1 min' FROM generate_series(1, 2000) i""",
        "CREATE TABLE d (id bigint PRIMARY KEY, label text)",
        "INSERT INTO d SELECT i, 'label ' || i % 3 FROM generate_series(0, 8) i");
  }

  @Test
  void theSameQueryOfAnyShape() {
    String query =
        "SELECT a FROM t WHERE x > 1 EXCEPT SELECT t.b FROM t LEFT JOIN d ON d.id = t.a WHERE label > 'a'";
    view(query);
    assertReadsView(
        query, query + " ORDER BY 1 DESC", "SELECT label FROM d WHERE id IN (" + query + ")");
    assertReadsTables(query.replace("x > 1", "x > 2"));
  }

  @Test
  void moreColumnsWeakerFiltersAndFurtherJoins() {
    view("SELECT t.id, a, x, label FROM t JOIN d ON d.id = t.a WHERE x >= 3 AND b IN (1, 2)");
    String rows = " FROM d, t WHERE t.a = d.id AND b IN (2, 1) AND ";
    assertReadsView(
        "SELECT d.id, upper(label)" + rows + "x > 3",
        "SELECT count(*) FROM d e," + rows.substring(5) + "x = 3 AND e.id = x");
    assertReadsTables(
        "SELECT label" + rows + "x > 1",
        "SELECT b" + rows + "x > 3",
        "SELECT label" + rows + "x > 3 AND b = 1",
        "SELECT label" + rows + "x > 3 AND t.id = 5");
  }

  @Test
  void theFirstRowsKeepTheirOrder() {
    view("SELECT id, f FROM t ORDER BY f DESC LIMIT 10");
    assertReadsView("SELECT id, f FROM t ORDER BY f DESC LIMIT 3 OFFSET 7");
    assertThat(rows("SELECT id, f FROM t ORDER BY f DESC LIMIT 2"))
        .containsExactly("2000|200.0", "1999|199.9");
    assertReadsTables(
        "SELECT id, f FROM t ORDER BY f DESC LIMIT 3 OFFSET 8",
        "SELECT id, f FROM t ORDER BY f LIMIT 3");
  }

  @Test
  void theSameGroups() {
    view(
        "SELECT a, b, avg(f), count(DISTINCT x), count(*) AS n FROM t GROUP BY a, b HAVING count(*) > 1");
    assertReadsView(
        "SELECT avg(f) + 1 FROM t GROUP BY b, a HAVING count(*) > 28",
        "SELECT b, count(DISTINCT x) FROM t WHERE a = 3 GROUP BY b HAVING count(*) > 1");
    assertReadsTables(
        "SELECT avg(f) FROM t GROUP BY b, a",
        "SELECT a, count(*) FROM t GROUP BY a HAVING count(*) > 1",
        "SELECT count(*) FROM t WHERE a = 30 AND b = 1 HAVING count(*) > 1");
  }

  @Test
  void rollUps() {
    view(
        "SELECT a, b, n, count(*) AS c, count(x), sum(x), min(x), sum(f) AS f, count(DISTINCT x) AS dx"
            + " FROM t GROUP BY a, b, n");
    assertReadsView(
        "SELECT a % 2, count(*), sum(x), avg(x), min(x) FROM t WHERE b < 3 GROUP BY 1 HAVING sum(x) > 9",
        "SELECT count(*), sum(x), max(a), count(DISTINCT b) FROM t WHERE a > 99",
        "SELECT label, sum(x) FROM t JOIN d ON d.id = t.a WHERE n = 1 GROUP BY label",
        "SELECT a, b, count(*) FROM t GROUP BY ROLLUP (a, b)");
    assertReadsTables(
        "SELECT a, sum(f) FROM t GROUP BY a",
        "SELECT count(DISTINCT x) FROM t",
        "SELECT sum(a) FROM t",
        "SELECT count(*) FROM t WHERE x = 1",
        "SELECT scale(n), count(*) FROM t GROUP BY 1");
  }

  @Test
  void errorsStayAsTheyWere() {
    view("SELECT id, a, b FROM t WHERE a > 5 AND 10 / (x - 9) < -1");
    fails("22012", "SELECT id FROM t WHERE a > 5 AND 1 / (id - 6) < 9 AND 10 / (x - 9) < -1");
    run("DROP MATERIALIZED VIEW v");
    view("SELECT a, sum(x), sum(10 / (id - 3000)) AS risky FROM t GROUP BY a");
    fails("22012", "SELECT sum(x) FROM t WHERE 1 / a > 0");
    assertReadsView(TOTAL);
    run("INSERT INTO t (id, x) VALUES (3000, 1)");
    assertReadsTables(TOTAL);
  }

  @Test
  void neitherAnotherTimeZoneNorTheClockShows() {
    String daily = "SELECT at::date, count(*) FROM t GROUP BY 1";
    view(daily);
    String recent = "SELECT a, count(*) FROM t WHERE at < now() GROUP BY a";
    run("CREATE MATERIALIZED VIEW w AS " + recent, "TABLE w");
    assertReadsView(daily);
    run("SET TIME ZONE 'Asia/Tokyo'");
    assertReadsTables(daily, recent);
  }

  @Test
  void aKeptPlanReadsTheViewOnlyWhileThatIsExact() {
    view("SELECT a, sum(x) FROM t GROUP BY a");
    String total = TOTAL + " WHERE a >= $1";
    assertThat(rows(session.execute(total, 0))).containsExactly("4000");
    run("BEGIN", "DELETE FROM d");
    assertThat(rows(session.execute(total, 0))).containsExactly("4000");
    assertReadsView(TOTAL);
    run("DELETE FROM t WHERE id = 1");
    assertThat(rows(session.execute(total, 0))).containsExactly("3999");
    run("ROLLBACK");
    engine().maintainer().pauseView(idOf("v"));
    awaitState(ViewStatus.State.PAUSED);
    run("DELETE FROM t WHERE id = 2");
    assertThat(rows(session.execute(total, 0))).containsExactly("3998");
    assertReadsTables(TOTAL);
    engine().maintainer().resumeView(idOf("v"));
    awaitState(ViewStatus.State.CURRENT);
    assertReadsView(TOTAL);
    run(
        "BEGIN",
        "CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT a, sum(x) FROM t WHERE b = 1 GROUP BY a");
    assertReadsTables(TOTAL, TOTAL + " WHERE b = 1");
    run("COMMIT", "TABLE v");
    assertThat(rows(session.execute(total, 0))).containsExactly("3998");
    assertReadsView(TOTAL + " WHERE b = 1");
  }

  @Test
  void theCheaperSourceWins() {
    view("SELECT id, a, b FROM t WHERE a > 0");
    assertReadsView("SELECT id FROM t WHERE a > 0 AND b = 1");
    assertReadsTables(
        "SELECT a FROM t WHERE a > 0 AND id = 5",
        "SELECT a FROM t WHERE a > 0 ORDER BY id LIMIT 5");
    run("CREATE MATERIALIZED VIEW w AS SELECT id, a, f FROM t", "CREATE INDEX ON w (f)", "TABLE w");
    assertThat(rows("EXPLAIN SELECT id FROM t WHERE a > 0 AND f = 5").get(0))
        .contains("public.w using w_f_idx");
  }

  private void view(String query) {
    run("CREATE MATERIALIZED VIEW v AS " + query, "TABLE v");
  }

  private void awaitState(ViewStatus.State state) {
    Awaitility.await()
        .until(
            () -> {
              try (Reading reading = engine().maintainer().read()) {
                return reading.view(idOf("v")).state() == state;
              }
            });
  }

  private void assertReadsView(String... queries) {
    for (String query : queries) {
      assertThat(planOfRightAnswer(query)).as(query).contains("materialized view public.v");
    }
  }

  private void assertReadsTables(String... queries) {
    for (String query : queries) {
      assertThat(planOfRightAnswer(query)).as(query).doesNotContain("materialized view");
    }
  }

  private String planOfRightAnswer(String query) {
    run("SET answer_from_views = off");
    Result plain = run(query);
    assertThat(rows("EXPLAIN " + query)).noneMatch(line -> line.contains("materialized view"));
    run("RESET answer_from_views");
    Result helped = run(query);
    assertThat(helped.columns()).as(query).isEqualTo(plain.columns());
    assertThat(rows(helped)).as(query).containsExactlyInAnyOrderElementsOf(rows(plain));
    List<String> plan = rows("EXPLAIN " + query);
    return String.join("\n", plan);
  }
}
