package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What Serai promises of limits, orders and windows where PostgreSQL leaves the choice open. */
class OrderedViewTest extends WarehouseFixture {
  @BeforeEach
  void fill() {
    run(
        "CREATE TABLE lap (driver text, seconds int, car int)",
        "INSERT INTO lap VALUES ('eve', 61, 1), ('Bo', 64, 2), ('Cy', 61, 3), ('al', 70, 4)");
  }

  @Test
  void aViewIsReadInItsOwnOrder() {
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT driver, seconds FROM lap"
            + " ORDER BY seconds / 10 DESC, lower(driver), car",
        "INSERT INTO lap VALUES ('Di', 62, 5)");
    assertThat(rows("SELECT driver FROM v")).containsExactly("al", "Bo", "Cy", "Di", "eve");
    assertThat(rows("SELECT * FROM v WHERE seconds < 70 LIMIT 2 OFFSET 1"))
        .containsExactly("Cy|61", "Di|62");
    assertThat(rows("SELECT seconds FROM v ORDER BY 1 LIMIT 1")).containsExactly("61");
    assertThat(rows("EXPLAIN SELECT count(*) FROM v")).noneMatch(line -> line.contains("Sort"));
  }

  @Test
  void tiesAreBrokenByTheRowsAlone() {
    List<String> queries =
        List.of(
            "SELECT * FROM lap LIMIT 2",
            "SELECT * FROM lap ORDER BY seconds LIMIT 2",
            "SELECT DISTINCT ON (seconds) * FROM lap",
            "SELECT *, lag(car) OVER (ORDER BY seconds), row_number() OVER () FROM lap");
    for (int i = 0; i < queries.size(); i++) {
      run("CREATE MATERIALIZED VIEW v" + i + " AS " + queries.get(i));
    }
    run("INSERT INTO lap VALUES ('Ada', 61, 9)", "DELETE FROM lap WHERE car = 2");
    assertThat(rows("SELECT * FROM v1")).containsExactly("Ada|61|9", "Cy|61|3");
    for (int i = 0; i < queries.size(); i++) {
      List<String> maintained = rows("SELECT * FROM v" + i);
      assertThat(rows("VERIFY v" + i)).isEmpty();
      if (i > 0) {
        assertThat(rows(queries.get(i))).containsExactlyInAnyOrderElementsOf(maintained);
      }
      restart();
      assertThat(rows("SELECT * FROM v" + i)).containsExactlyInAnyOrderElementsOf(maintained);
    }
  }

  @Test
  void twoReadersOfOneSubqueryNumberItAlike() {
    String query =
        """
        WITH n AS (SELECT *, row_number() OVER (ORDER BY seconds) AS place FROM lap)
        SELECT a.driver, b.car FROM n a JOIN n b USING (place)""";
    assertThat(rows(query)).containsExactlyInAnyOrder("eve|1", "Bo|2", "Cy|3", "al|4");
  }

  @Test
  void rankKeepsTies() {
    run(
        "CREATE MATERIALIZED VIEW best AS SELECT driver FROM"
            + " (SELECT *, rank() OVER (ORDER BY seconds) FROM lap) t WHERE rank <= 1");
    assertThat(rows("TABLE best")).containsExactlyInAnyOrder("eve", "Cy");
    assertThat(rows("EXPLAIN MAINTENANCE best"))
        .anyMatch(line -> line.contains("Top 1 with ties by (seconds)"))
        .noneMatch(line -> line.contains("Window"));
    run("DELETE FROM lap WHERE seconds = 61");
    assertThat(rows("TABLE best")).containsExactly("Bo");
  }

  @Test
  void aWindowsErrorGoesWithItsRow() {
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT nth_value(car, car - 1) OVER (ORDER BY car) FROM lap");
    fails("22016", "TABLE v");
    run("DELETE FROM lap WHERE car = 1");
    assertThat(rows("TABLE v")).containsExactlyInAnyOrder("2", "3", "4");
  }

  /** A month before March 31 at 01:00 is earlier than a month before March 30 at 23:00. */
  @Test
  void aRangeOfMonthsHoldsEveryRowWithinIt() {
    run(
        "CREATE TABLE e (at timestamp)",
        "INSERT INTO e SELECT timestamp '2023-03-30' + n * interval '1 hour'"
            + " FROM generate_series(0, 26) n",
        "CREATE MATERIALIZED VIEW v AS"
            + " SELECT at, min(at) OVER (ORDER BY at RANGE '1 month' PRECEDING) FROM e",
        "INSERT INTO e VALUES ('2023-02-28 01:30'), ('2023-02-28 03:30')",
        "DELETE FROM e WHERE at = '2023-02-28 01:30'");
    assertThat(rows("VERIFY v")).isEmpty();
    assertThat(rows("SELECT count(*) FROM v WHERE min < '2023-03-01'")).containsExactly("8");
  }

  @Test
  void eachRunOfAStatementHasItsOwnBounds() {
    String query =
        """
        SELECT sum(car) OVER (ORDER BY car ROWS $1 PRECEDING) FROM
          (SELECT car, rank() OVER (ORDER BY car) FROM lap) t WHERE rank <= $2""";
    assertThat(rows(session.execute(query, 1, 3))).containsExactlyInAnyOrder("1", "3", "5");
    assertThat(rows(session.execute(query, 2, 4))).containsExactlyInAnyOrder("1", "3", "6", "9");
    fails("22004", () -> session.execute(query, null, 4));
  }

  @Test
  void windowsSurviveRenames() {
    run(
        "CREATE MATERIALIZED VIEW v AS SELECT DISTINCT ON (seconds) seconds, sum(car) OVER (w ROWS"
            + " 1 PRECEDING), rank() OVER w FROM lap WINDOW w AS (ORDER BY seconds, car) ORDER BY 1, car",
        "ALTER TABLE lap RENAME TO run");
    restart();
    assertThat(rows("TABLE v")).containsExactly("61|1|1", "64|5|3", "70|6|4");
  }
}
