package io.serai.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Sessions that are opened on a leader, and used once another has taken its place. */
final class Deposed implements AutoCloseable {
  private static final List<String> STATEMENTS =
      List.of("COMMIT", "INSERT INTO entry VALUES (-2)", "CREATE TABLE stale (n integer)", "SYNC");

  private final List<Connection> sessions = new ArrayList<>();
  private final List<CompletableFuture<String>> outcomes = new ArrayList<>();

  Deposed(SeraiProcess leader) throws SQLException {
    for (int i = 0; i < STATEMENTS.size(); i++) {
      sessions.add(leader.connect());
    }
    assertThat(outcome(sessions.get(0), "BEGIN; INSERT INTO entry VALUES (-1)"))
        .endsWith("succeeded");
  }

  /** Does not wait for the answers, since the member may be frozen. */
  void send() {
    for (int i = 0; i < STATEMENTS.size(); i++) {
      Connection session = sessions.get(i);
      String sql = STATEMENTS.get(i);
      outcomes.add(
          CompletableFuture.supplyAsync(
              () -> outcome(session, sql), task -> new Thread(task).start()));
    }
  }

  void assertAllFailed(SeraiProcess successor) {
    assertThat(outcomes.stream().map(CompletableFuture::join))
        .hasSameSizeAs(STATEMENTS)
        .allMatch(outcome -> outcome.matches(".* failed with (08...|57P01)"));
    assertThat(successor.query("SELECT * FROM entry WHERE id < 0")).isEmpty();
    assertThat(successor.query("SELECT to_regclass('stale')")).containsExactly("null");
  }

  @Override
  public void close() throws SQLException {
    for (Connection session : sessions) {
      session.abort(Runnable::run);
    }
  }

  private static String outcome(Connection session, String sql) {
    try (Statement statement = session.createStatement()) {
      statement.execute(sql);
      return sql + " succeeded";
    } catch (SQLException failure) {
      return sql + " failed with " + failure.getSQLState();
    }
  }
}
