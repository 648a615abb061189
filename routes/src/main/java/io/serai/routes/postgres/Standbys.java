package io.serai.routes.postgres;

import io.serai.core.error.SqlState;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/**
 * A commit that waits for a synchronous standby is in the stream, but in no snapshot, for as long
 * as the standby takes. The warehouse can make up for that only if the commit is recent.
 */
final class Standbys {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(2);

  /** The state of another role's session may be hidden, and then any writer may be waiting. */
  private static final String WAITING =
      """
      SELECT pid, concat(backend_xid, query_start) FROM pg_stat_get_activity(NULL)
      WHERE current_setting('synchronous_standby_names') <> ''
        AND datid = (SELECT oid FROM pg_database WHERE datname = current_database())
        AND (wait_event = 'SyncRep' OR backend_type IS NULL AND backend_xid IS NOT NULL)
      """;

  private record Commit(int process, String identity) {}

  private Standbys() {}

  /** Returns once the commits that wait now have ended. */
  static void await(Options options, Session session, Patience patience) throws SQLException {
    Set<Commit> waiting = patience.outlast(() -> waiting(session), BETWEEN_LOOKS, LONGEST_WAIT);
    if (!waiting.isEmpty()) {
      throw options
          .error(SqlState.OBJECT_IN_USE, "has a commit that may be waiting for a standby")
          .detail(
              "No answer is exact until process %d ends its transaction."
                  .formatted(waiting.iterator().next().process()))
          .hint(
              "Check the servers in synchronous_standby_names. If they are well, grant the role"
                  + " pg_read_all_stats, with which it can tell a long transaction from a wait.");
    }
  }

  private static List<Commit> waiting(Session session) throws SQLException {
    return session.list(WAITING, row -> new Commit(row.getInt(1), row.getString(2)));
  }
}
