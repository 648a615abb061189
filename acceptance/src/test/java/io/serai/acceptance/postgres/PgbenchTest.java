package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Under pgbench, whose every transaction adds one amount to an account, a teller, a branch and the
 * history, the four totals agree in every read: through the first load, reloads and kill -9.
 */
class PgbenchTest {
  private static final int KILLS = Boolean.getBoolean("serai.long") ? 40 : 2;
  private static final Map<String, String> TOTALS =
      Map.of(
          "accounts", "SELECT sum(abalance) FROM @pgbench_accounts",
          "tellers",
              "SELECT sum(tbalance) FROM @pgbench_tellers JOIN @pgbench_branches USING (bid)",
          "branches", "SELECT sum(bbalance) FROM @pgbench_branches",
          "history", "SELECT coalesce(sum(delta), 0) FROM @pgbench_history");
  private static final String HISTORY =
      "SELECT tid, count(*), sum(delta), max(mtime) FROM @pgbench_history GROUP BY tid ORDER BY tid";

  private final PostgresServer postgres = PostgresServer.shared();
  private final String database = postgres.createDatabase("bank");
  private final Random random = new Random(1);
  @AutoClose private final SeraiProcess serai = SeraiProcess.start(Map.of());

  @Test
  void nothingIsLostDoubledOrSeenInPart() throws IOException, SQLException {
    PostgresPrograms.run(postgres.client("pgbench", database, "--initialize", "--quiet"));
    Process pgbench =
        postgres
            .client("pgbench", database, "--no-vacuum", "--client=2", "--rate=400", "--time=3600")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      serai.execute(
          "CREATE SOURCE bank TYPE postgres WITH (url = '%s', username = 'postgres')"
              .formatted(postgres.url(database)));
      TOTALS.forEach(
          (view, query) ->
              serai.execute(
                  "CREATE MATERIALIZED VIEW "
                      + view
                      + " (total) AS "
                      + query.replace("@", "bank.")));
      for (int kill = 0; kill < KILLS; kill++) {
        assertTotalsAgreeWhileTheyMove();
        serai.execute(
            "ALTER SOURCE bank RELOAD TABLE pgbench_" + (kill % 2 == 0 ? "history" : "tellers"));
        assertTotalsAgreeWhileTheyMove();
        serai.kill();
        serai.start();
      }
      assertTotalsAgreeWhileTheyMove();
      assertThat(pgbench.isAlive()).as("no statement of pgbench has failed").isTrue();
    } finally {
      pgbench.destroy();
      pgbench.onExit().join();
    }
    try (Connection source = postgres.connect(database)) {
      String clients =
          "SELECT 1 FROM pg_stat_activity WHERE application_name = 'pgbench'"
              + " AND datname = current_database()";
      Mirroring.eventually(() -> SeraiProcess.query(source, clients).isEmpty());
      serai.execute("SYNC");
      for (String view : TOTALS.keySet()) {
        assertThat(serai.query("SELECT * FROM " + view))
            .isEqualTo(SeraiProcess.query(source, TOTALS.get(view).replace("@", "")));
      }
      assertThat(serai.query(HISTORY.replace("@", "bank.")))
          .isEqualTo(SeraiProcess.query(source, HISTORY.replace("@", "")));
    }
    assertThat(serai.log()).doesNotContain("gap");
    serai.execute("DROP SOURCE bank CASCADE");
  }

  private void assertTotalsAgreeWhileTheyMove() throws SQLException {
    int moves = 5 + random.nextInt(30);
    try (Connection reader = serai.connect()) {
      for (String last = ""; moves > 0; ) {
        String row =
            SeraiProcess.query(reader, "SELECT * FROM accounts, tellers, branches, history").get(0);
        List<String> totals = List.of(row.split("\\|", -1));
        assertThat(totals).hasSize(4).containsOnly(totals.get(0));
        moves -= row.equals(last) ? 0 : 1;
        last = row;
      }
    }
  }
}
