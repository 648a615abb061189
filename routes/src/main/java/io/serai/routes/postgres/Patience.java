package io.serai.routes.postgres;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.time.Duration;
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

  void pause(Duration length) {
    Patience paused = new Patience(checkCancelled);
    await(
        millis -> {
          Thread.sleep(Math.min(millis, length.toMillis()));
          return paused.hasLasted(length);
        });
  }
}
