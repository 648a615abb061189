package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.Leader;
import io.serai.acceptance.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A source's slot, when the leader that streams from it is frozen and replaced. */
class SlotSuccessionTest {
  private static final String SLOT =
      " FROM pg_replication_slots WHERE database = current_database()";

  private final PostgresServer postgres = PostgresServer.shared();
  private final String database = postgres.createDatabase("succession");
  @TempDir Path folder;

  @Test
  void theSuccessorTakesTheSlotAndKeepsIt() throws SQLException {
    try (Leader old = attached()) {
      // Its stream stops within a transaction, and the server is stuck in sending the rest.
      postgres.execute(database, "CREATE TABLE wide (x text)");
      old.run("SYNC shop");
      old.freeze();
      postgres.execute(
          database,
          "INSERT INTO t VALUES (2)",
          "ALTER TABLE t ADD note text",
          "INSERT INTO wide SELECT repeat('x', 1000) FROM generate_series(1, 15000)");
      String stuck =
          "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'WalSenderWriteData'";
      await().until(() -> ask(stuck + " AND datname = current_database()") == 1);

      try (Leader successor = new Leader(folder)) {
        assertFollows(successor, 3);
        long sender = ask("SELECT active_pid" + SLOT);
        old.wake();
        assertThatThrownBy(() -> old.run("SYNC shop")).hasMessageContaining("no longer leads");
        assertFollows(successor, 4);
        old.close();
        assertFollows(successor, 5);
        assertThat(ask("SELECT active_pid" + SLOT)).isEqualTo(sender);
        successor.run("DROP SOURCE shop");
      }
    }
  }

  /** Without a slot, it goes on to drop any of that name and make a new one. */
  @Test
  void oneThatWakesInItsFirstLoadLeavesTheSlotAlone() throws SQLException {
    try (Leader old = attached()) {
      old.run("ALTER SOURCE shop PAUSE");
      await().until(() -> ask("SELECT count(*)" + SLOT + " AND active") == 0);
      postgres.execute(database, "SELECT pg_drop_replication_slot(slot_name)" + SLOT);
      assertThat(old.freezeAt("postgres.Capture", 1, "ALTER SOURCE shop RESUME", "SYNC shop"))
          .isTrue();
      try (Leader successor = new Leader(folder)) {
        assertFollows(successor, 2);
        long sender = ask("SELECT active_pid" + SLOT);
        old.wake();
        assertFollows(successor, 3);
        old.close();
        assertThat(ask("SELECT active_pid" + SLOT)).isEqualTo(sender);
        successor.run("DROP SOURCE shop");
      }
    }
  }

  private Leader attached() {
    postgres.execute(database, "CREATE TABLE t (n int); INSERT INTO t VALUES (1)");
    Leader leader = new Leader(folder);
    leader.run(
        "CREATE SOURCE shop TYPE postgres WITH (url = '%s', username = 'postgres')"
            .formatted(postgres.url(database)),
        "SYNC shop");
    return leader;
  }

  private void assertFollows(Leader leader, long rows) {
    postgres.execute(database, "INSERT INTO t VALUES (" + rows + ")");
    leader.run("SYNC shop");
    assertThat(leader.warehouse().execute("SELECT count(*) FROM shop.t").value(Long.class))
        .isEqualTo(rows);
  }

  private long ask(String query) throws SQLException {
    try (Connection connection = postgres.connect(database);
        Statement statement = connection.createStatement();
        ResultSet answer = statement.executeQuery(query)) {
      assertThat(answer.next()).isTrue();
      return answer.getLong(1);
    }
  }
}
