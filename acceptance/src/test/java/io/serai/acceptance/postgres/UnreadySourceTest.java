package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.serai.acceptance.PostgresServer;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** An exact snapshot is refused by a server that cannot give one. */
class UnreadySourceTest {
  @Test
  void aCommitThatWaitsForAStandbyOrAServerThatIsDownFailsWithTheCause() throws SQLException {
    Map<String, String> settings =
        Map.of("synchronous_standby_names", "absent", "synchronous_commit", "local");
    try (PostgresServer server = PostgresServer.start(settings);
        Mirroring m = new Mirroring(server)) {
      m.write("CREATE TABLE pet (id int)");
      ScriptedWarehouse warehouse = new ScriptedWarehouse(m, Map.of("keep", "nothing"));
      try {
        warehouse.attach();
        warehouse.watch("pet");
        warehouse.start();
        Runnable open = () -> warehouse.remote().open(warehouse.ids("pet"), true, () -> {}).close();
        CompletableFuture<Void> commit =
            CompletableFuture.runAsync(
                () -> m.write("SET synchronous_commit = on; INSERT INTO pet VALUES (1)"));
        Mirroring.eventually(() -> warehouse.rows.get("pet") == 1);
        m.awaitAtSource("SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
        assertThatThrownBy(open::run).hasMessageContaining("may be waiting for a standby");

        m.atSource(
            "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
        commit.join();
        open.run();

        server.crash();
        assertThatThrownBy(open::run).hasMessageContaining("source \"scripted\" cannot be reached");
      } finally {
        warehouse.connector.stop();
      }
    }
  }
}
