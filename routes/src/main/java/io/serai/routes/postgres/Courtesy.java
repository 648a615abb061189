package io.serai.routes.postgres;

import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Ends a reading session as soon as another waits for it, or the server stops answering. A reader
 * that is done within the first interval costs nothing.
 */
final class Courtesy {
  private static final long INTERVAL_MILLIS = 100;

  /** Serai's own sessions wait only briefly, and try again. */
  private static final String IS_IN_THE_WAY =
      """
      SELECT count(*) > 0 FROM pg_locks l
      WHERE NOT granted AND ? = ANY (pg_blocking_pids(pid))
        AND NOT EXISTS (SELECT FROM pg_stat_get_activity(l.pid)
                        WHERE split_part(application_name, ' ', 1) = ?)
      """;

  private final Options options;
  private final Session reader;
  private final int process;
  private final Future<?> looking;
  private boolean ended;
  private boolean gaveWay;
  private @Nullable Exception failure;

  /** Runs work in a session other than the reader's. */
  interface Lookout {
    void run(Session.Work work) throws SQLException;
  }

  Courtesy(Options options, Session reader, ScheduledExecutorService timer, Lookout lookout)
      throws SQLException {
    this.options = options;
    this.reader = reader;
    this.process = reader.processId();
    this.looking =
        timer.scheduleWithFixedDelay(
            () -> look(lookout), INTERVAL_MILLIS, INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
  }

  synchronized boolean gaveWay() {
    return gaveWay;
  }

  /** Why the server could not be asked, if the reader was cut for that. */
  synchronized @Nullable Exception failure() {
    return failure;
  }

  /** Leaves the reader alone from now on, and tells whether it is unharmed. */
  synchronized boolean end() {
    ended = true;
    looking.cancel(false);
    return !gaveWay && failure == null;
  }

  private void look(Lookout lookout) {
    try {
      lookout.run(
          other -> {
            if (other.one(IS_IN_THE_WAY, row -> row.getBoolean(1), process, options.installed())
                && condemn(null)) {
              other.call("pg_terminate_backend(?)", process);
            }
          });
    } catch (SQLException | RuntimeException unwatched) {
      if (condemn(unwatched)) {
        reader.abort();
      }
    }
  }

  private synchronized boolean condemn(@Nullable Exception cause) {
    if (!ended) {
      gaveWay |= cause == null;
      failure = cause;
    }
    return !ended;
  }
}
