package io.serai.routes.postgres;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The waits of one request, which its caller may cancel. */
final class Patience {
  private static final long POLL_MILLIS = 20;

  private final Runnable checkCancelled;
  private final long start = System.nanoTime();

  /** A wait of at most so many milliseconds, which tells whether what it waited for has come. */
  interface Poll {
    boolean within(long millis) throws InterruptedException;
  }

  /** What is going on at the source. */
  interface Look<T> {
    List<T> now() throws SQLException;
  }

  Patience(Runnable checkCancelled) {
    this.checkCancelled = checkCancelled;
  }

  boolean hasLasted(Duration limit) {
    return System.nanoTime() - start >= limit.toNanos();
  }

  void await(Poll poll) {
    try {
      do {
        checkCancelled.run();
      } while (!poll.within(POLL_MILLIS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SqlState.QUERY_CANCELED.error("the wait for a source was interrupted").causedBy(e);
    }
  }

  /** Runs {@code meanwhile} now and then, which ends the wait by throwing. */
  void await(CompletableFuture<Void> done, Runnable meanwhile) {
    await(
        millis -> {
          try {
            done.get(millis, TimeUnit.MILLISECONDS);
            return true;
          } catch (ExecutionException e) {
            throw SeraiException.from(e);
          } catch (TimeoutException e) {
            meanwhile.run();
            return false;
          }
        });
  }

  /** Waits for what is going on now to end, and gives what has not within the limit. */
  <T> Set<T> outlast(Look<T> look, Duration between, Duration limit) throws SQLException {
    Set<T> lasting = new LinkedHashSet<>(look.now());
    Patience waited = new Patience(checkCancelled);
    while (!lasting.isEmpty() && !waited.hasLasted(limit)) {
      pause(between);
      lasting.retainAll(look.now());
    }
    return lasting;
  }

  void pause(Duration length) {
    Patience paused = new Patience(checkCancelled);
    await(
        millis -> {
          Thread.sleep(Math.min(millis, length.toMillis()));
          return paused.hasLasted(length);
        });
  }
}
