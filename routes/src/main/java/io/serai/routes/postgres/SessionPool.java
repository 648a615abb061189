package io.serai.routes.postgres;

import io.serai.core.error.SqlState;
import io.serai.routes.feed.Outlook;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The sessions in which a source is asked. They are opened as needed, and closed when idle. */
final class SessionPool {
  /** For any statement but a read of rows. */
  static final int ANSWER_MILLIS = 10_000;

  private static final int MOST_READERS = 16;
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(1);

  private final Options options;
  private final KnownTables known;
  private final Sessions sessions;
  private final ScheduledExecutorService timer;
  private final Semaphore readers = new Semaphore(MOST_READERS, true);
  private final Deque<Idle> idle = new ArrayDeque<>();
  private boolean sweeps;

  private record Idle(Session session, long since) {}

  SessionPool(Options options, KnownTables known) {
    this.options = options;
    this.known = known;
    this.sessions = new Sessions(options);
    this.timer = Timers.idle("queries-" + options.source());
  }

  /** A session that has just done the first work, and that {@link #give} must get back. */
  Session take(Patience patience, Session.Work first) throws SQLException {
    Patience queueing = new Patience(() -> {});
    patience.await(
        millis -> {
          known.throwIfStopped();
          if (queueing.hasLasted(LONGEST_WAIT)) {
            throw options
                .error(SqlState.TOO_MANY_CONNECTIONS, "is busy with " + MOST_READERS + " readers")
                .hint("Try again when one of them has ended.");
          }
          return readers.tryAcquire(millis, TimeUnit.MILLISECONDS);
        });
    try {
      return working(first);
    } catch (SQLException | RuntimeException e) {
      readers.release();
      throw e;
    }
  }

  /** Ends the session's transaction or, if it is not sound, the session. */
  void give(Session session, boolean sound) {
    try {
      if (sound) {
        session.rollBack();
        rest(session);
      } else {
        session.abort();
      }
    } catch (SQLException broken) {
      session.abort();
    } finally {
      readers.release();
    }
  }

  /** Has the reader give way. One more session looks out for all of them. */
  Courtesy courtesy(Session reader) throws SQLException {
    return new Courtesy(options, reader, timer, work -> rest(working(work)));
  }

  void close() {
    synchronized (this) {
      timer.shutdownNow();
    }
    sessions.abort();
  }

  /** A session that has died while it was idle is replaced. */
  private Session working(Session.Work work) throws SQLException {
    Idle rested = poll();
    if (rested != null) {
      try {
        return after(work, rested.session());
      } catch (SQLException e) {
        if (Outlook.of(Failures.explain(options, e)) != Outlook.UNREACHABLE) {
          throw e;
        }
        sweep(Duration.ZERO);
      }
    }
    return after(
        opened -> {
          opened.expectAnswersWithin(ANSWER_MILLIS);
          known.checkOrigin(opened);
          work.run(opened);
        },
        sessions.open());
  }

  private static Session after(Session.Work work, Session session) throws SQLException {
    try {
      work.run(session);
      return session;
    } catch (SQLException | RuntimeException e) {
      session.abort();
      throw e;
    }
  }

  private synchronized @Nullable Idle poll() {
    return idle.pollFirst();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A sweep cannot fail.
  private synchronized void rest(Session session) {
    idle.addFirst(new Idle(session, System.nanoTime()));
    if (!sweeps && !timer.isShutdown()) {
      sweeps = true;
      timer.scheduleWithFixedDelay(() -> sweep(LONGEST_IDLE), 10, 10, TimeUnit.SECONDS);
    }
  }

  private synchronized void sweep(Duration age) {
    while (!idle.isEmpty() && System.nanoTime() - idle.getLast().since() >= age.toNanos()) {
      idle.removeLast().session().dismiss();
    }
  }
}
