package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A query that has been seen before is not planned again, unless its meaning may have changed. */
class RepeatedQueryTest extends WarehouseFixture {
  private static final String TOTALS =
      "SELECT g, sum(k) FROM t JOIN u USING (k) GROUP BY g ORDER BY g";

  @BeforeEach
  void fill() {
    run(
        "CREATE TABLE t (k int PRIMARY KEY, g int, at timestamptz)",
        "CREATE TABLE u (k int)",
        "INSERT INTO t VALUES (1, 7, '2024-01-01 23:00Z'), (2, 7, NULL), (3, 8, NULL)",
        "INSERT INTO u VALUES (1), (2), (3)");
  }

  @Test
  void anotherSessionFindsThePlanAndTheNewRows() {
    String lengthy = TOTALS.replace("SELECT", "SELECT" + " ".repeat(20_000));
    assertThat(plansFor(TOTALS, "7|3", "8|3")).isOne();
    assertThat(plansFor(lengthy, "7|3", "8|3")).isOne();
    run("DELETE FROM u WHERE k = 1");
    session = warehouse.session();
    run("SET application_name = 'other'");

    assertThat(plansFor(TOTALS, "7|2", "8|3")).isZero();
    assertThat(plansFor(lengthy, "7|2", "8|3")).isZero();
  }

  @Test
  void lookupsOfOtherKeysFindThePlan() {
    assertThat(plansFor("SELECT g FROM t WHERE k = 1", "7")).isOne();
    assertThat(plansFor("SELECT g FROM t WHERE k = 3", "8")).isZero();
    assertThat(plansFor("select g from t where k=2", "7")).isZero();
  }

  @Test
  void aDefinitionEndsThePlan() {
    assertThat(plansFor(TOTALS, "7|3", "8|3")).isOne();
    run("ALTER TABLE u RENAME TO old", "CREATE TABLE u (k int)", "INSERT INTO u VALUES (2)");

    assertThat(plansFor(TOTALS, "7|2")).isOne();
    assertThat(plansFor(TOTALS, "7|2")).isZero();
  }

  @Test
  void settingsThatGiveItItsMeaningEndThePlan() {
    String day = "SELECT at::date::text FROM t WHERE at IS NOT NULL";
    run("CREATE SCHEMA s", "CREATE TABLE s.t AS SELECT timestamptz '2020-05-05 12:00Z' AS at");
    assertThat(plansFor(day, "2024-01-01")).isOne();

    run("SET TimeZone = 'Asia/Tokyo'");
    assertThat(plansFor(day, "2024-01-02")).isOne();
    run("SET search_path = s");
    assertThat(plansFor(day, "2020-05-05")).isOne();
    run("SET answer_from_views = off");
    assertThat(plansFor(day, "2020-05-05")).isOne();
    assertThat(plansFor(day, "2020-05-05")).isZero();
  }

  private long plansFor(String query, String... expected) {
    long before = engine().queriesPlanned().sum();
    assertThat(rows(query)).containsExactly(expected);
    return engine().queriesPlanned().sum() - before;
  }
}
