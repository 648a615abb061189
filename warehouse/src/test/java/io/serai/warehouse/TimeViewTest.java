package io.serai.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeViewTest extends WarehouseFixture {
  private static final String CREATE = "CREATE MATERIALIZED VIEW v AS ";

  @BeforeEach
  void createTable() {
    run(
        "CREATE TABLE t (id int PRIMARY KEY, at timestamptz, local timestamp, day date, keep interval)");
  }

  @Test
  void aReadSeesTheTimeAtWhichItRuns() {
    run(CREATE + "SELECT id FROM t WHERE at <= now()");
    for (int id = 1; id <= 20; id++) {
      session.execute("INSERT INTO t (id, at) VALUES ($1, now())", id);
      assertThat(rows("TABLE v")).hasSize(id);
    }
    assertThat(rows("VERIFY v")).isEmpty();
    restart();
    assertThat(rows("TABLE v")).hasSize(20);
  }

  @Test
  void rowsComeAndGoWhileNobodyReads() {
    run(CREATE + "SELECT id FROM t WHERE at <= now()");
    run("CREATE MATERIALIZED VIEW w AS SELECT id FROM t WHERE now() - at < interval '0'");
    run(
        "INSERT INTO t (id, at) VALUES (1, now() + interval '0.3 s'), (2, now() + interval '1 day')");
    await().until(() -> storedRows("v") == 1 && storedRows("w") == 1);
    assertThat(rows("TABLE v")).containsExactly("1");
    assertThat(rows("TABLE w")).containsExactly("2");
  }

  @Test
  void aViewThatIsNotCommittedSeesItsTransactionsTime() {
    run(
        "BEGIN",
        "INSERT INTO t (id, at) VALUES (1, now())",
        CREATE + "SELECT id FROM t WHERE at = now()");
    assertThat(rows("TABLE v")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE at > now() - interval '1 hour'",
        "SELECT id FROM t WHERE local > now() - interval '1 hour'",
        "SELECT id FROM t WHERE day > now()",
        "SELECT id FROM t WHERE at >= current_date - 7",
        "SELECT id FROM t WHERE day > current_date - interval '1 month'",
        "SELECT id FROM t WHERE now() BETWEEN at AND at + keep",
        "SELECT id FROM t WHERE now() - at < keep",
        "SELECT id FROM t WHERE interval '1 day' > at - now()",
        "SELECT id FROM t WHERE current_date - day <= 30",
        "SELECT id FROM t WHERE at IS NULL OR at + interval '1 day' > now()",
        "SELECT CASE WHEN at < now() THEN 'late' END FROM t",
        "SELECT count(*) FILTER (WHERE at > now() - interval '1 day') FROM t",
        "SELECT t.id, u.day FROM t LEFT JOIN t u ON t.day = u.day AND u.at > now()",
        "SELECT id FROM t WHERE at > (SELECT now() - interval '1 day')",
        "SELECT id FROM t WHERE id > (SELECT avg(id) FROM t)"
      })
  void aComparisonNeverPairsAllRowsWithTheClock(String query) {
    run(CREATE + query);
    assertThat(String.join("\n", rows("EXPLAIN MAINTENANCE v")))
        .contains("Move the bound")
        .doesNotContain("of public.t without a key");
  }

  @Test
  void aValueThatWouldChangeAllTheTimeIsRefused() {
    assertThat(fails("0A000", CREATE + "SELECT now() - at FROM t").hint()).contains("current_date");
    run("INSERT INTO t (id, day) VALUES (1, current_date - 3)");
    run(CREATE + "SELECT current_date - day >= 3, date_trunc('hour', now()) FROM t");
    assertThat(rows("TABLE v")).singleElement().asString().startsWith("true|");
    assertThat(String.join("\n", rows("EXPLAIN MAINTENANCE v"))).contains("without a key");
  }

  @Test
  void anAgeInDaysOrYearsMayBeAResult() {
    fails("0A000", CREATE + "SELECT extract(epoch FROM now() - at) FROM t");
    run(
        CREATE
            + "SELECT date_part('days', now() - max(at))::int AS days, extract(year FROM age(now(), min(at))) FROM t GROUP BY id");
    run("INSERT INTO t (id, at) VALUES (1, now() - interval '9612 hours')");
    assertThat(rows("TABLE v")).containsExactly("400|1");
  }

  private long storedRows(String view) {
    return engine().maintainer().viewMetrics(idOf(view)).rows();
  }
}
