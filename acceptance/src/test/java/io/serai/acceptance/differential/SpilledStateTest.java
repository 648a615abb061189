package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.acceptance.differential.Twins.Tables;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A server that has no heap at all for state. */
class SpilledStateTest {
  private static final int COMMITS = 5;
  private static final String PAST_THE_LIMIT = "53400";

  private static SeraiProcess serai;

  @BeforeAll
  static void start() {
    List<String> jvm =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx200m",
            "-XX:+ExitOnOutOfMemoryError",
            "-Dserai.state.bytes=0");
    serai = SeraiProcess.start(jvm, Map.of());
  }

  @AfterAll
  static void stop() {
    serai.close();
  }

  @AfterEach
  void resetLimit() {
    serai.execute("ALTER SYSTEM RESET temp_file_limit");
  }

  @Test
  void randomViewsAndQueriesAgree() throws SQLException {
    Findings findings = new Findings(serai);
    RandomRun.run(serai, 7, Tables.LOCAL, COMMITS, Instant.MAX, findings);

    assertThat(findings.files()).as("files that hold a difference").isEmpty();
    assertThat(findings.shareWithRows()).isGreaterThan(0.5);
  }

  @Test
  void whatRunsAwayStopsAloneAtTheLimit() {
    serai.execute(
        "ALTER SYSTEM SET temp_file_limit = '16MB'",
        "CREATE TABLE n (i int)",
        "CREATE MATERIALIZED VIEW pairs AS SELECT a.i, b.i AS j FROM n a, n b",
        "CREATE MATERIALIZED VIEW tens AS SELECT i / 10 AS ten, max(i) FROM n GROUP BY 1",
        "INSERT INTO n SELECT generate_series(0, 2999)");

    assertThatThrownBy(() -> serai.query("TABLE pairs")).hasStackTraceContaining("temp_file_limit");
    assertFails("SELECT a.i, b.i FROM n a, n b ORDER BY a.i * b.i", PAST_THE_LIMIT);
    assertFails(
        "WITH RECURSIVE r (k) AS (SELECT 1::bigint UNION SELECT 2 * k + i FROM r, n WHERE i < 2)"
            + " SELECT count(*) FROM r",
        PAST_THE_LIMIT);
    assertThat(serai.query("SELECT count(*) FROM tens")).containsExactly("300");
    assertThat(serai.query("SHOW temp_file_limit")).containsExactly("16MB");
    assertFails("ALTER SYSTEM SET temp_file_limit = 'much'", "22023");
    serai.execute("DROP TABLE n CASCADE");
  }

  @Test
  void aQueryOnATableThatIsNotCopiedNeverSpills() {
    PostgresServer postgres = PostgresServer.shared();
    String name = postgres.createDatabase("unspilled");
    postgres.execute(
        name,
        "CREATE TABLE t (id int PRIMARY KEY, secret text)",
        "INSERT INTO t SELECT g, repeat(md5(g::text), 9) FROM generate_series(1, 2000) g");
    serai.execute(
        "CREATE SOURCE far TYPE postgres WITH (url = '%s', username = '%s', keep = 'nothing')"
            .formatted(postgres.url(name), PostgresServer.USER),
        "CREATE VIEW secrets AS TABLE far.t",
        "CREATE TABLE near AS TABLE secrets",
        "ALTER SYSTEM SET temp_file_limit = 0");

    assertFails("SELECT count(DISTINCT secret) FROM near", PAST_THE_LIMIT);
    assertThat(serai.query("SELECT count(DISTINCT secret) FROM secrets")).containsExactly("2000");
    resetLimit();
    assertFails("SELECT count(DISTINCT a.secret || b.id) FROM far.t a, far.t b", "53200");
    serai.execute("DROP SOURCE far CASCADE");
  }

  private static void assertFails(String sql, String state) {
    assertThatThrownBy(
            () -> {
              try (Connection connection = serai.connect()) {
                SeraiProcess.query(connection, sql);
              }
            })
        .isInstanceOfSatisfying(
            SQLException.class, it -> assertThat(it.getSQLState()).as(sql).isEqualTo(state));
  }
}
