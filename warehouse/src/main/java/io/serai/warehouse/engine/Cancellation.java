package io.serai.warehouse.engine;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** What can end one statement early: a request from another thread, or its time running out. */
public final class Cancellation {
  /** How long a wait may go on before it checks again. */
  public static final Duration POLL = Duration.ofMillis(20);

  private final long startedAt = System.nanoTime();
  private final long limitNanos;
  private volatile @Nullable Problem reason;

  /** A limit of zero is none. */
  public Cancellation(Duration limit) {
    this.limitNanos = limit.toNanos();
  }

  /** When the statement began, by {@link System#nanoTime}. */
  public long startedAt() {
    return startedAt;
  }

  public void cancel(Problem why) {
    reason = why;
  }

  /** Throws if the statement should stop. */
  public void check() {
    Problem why = reason;
    if (why != null) {
      throw why.toException();
    }
    if (limitNanos > 0 && System.nanoTime() - startedAt > limitNanos) {
      throw SqlState.QUERY_CANCELED.error("canceling statement due to statement timeout");
    }
    if (Thread.currentThread().isInterrupted()) {
      throw SqlState.QUERY_CANCELED.error("canceling statement because its thread was interrupted");
    }
  }

  /** Waits for a result. Being cancelled ends the wait, and leaves the future alone. */
  public <T> T await(Future<T> future) {
    return await(future, () -> {});
  }

  /** The same, with another check that may end the wait by throwing. */
  public <T> T await(Future<T> future, Runnable meanwhile) {
    while (true) {
      try {
        return future.get(POLL.toNanos(), TimeUnit.NANOSECONDS);
      } catch (ExecutionException failure) {
        throw SeraiException.from(failure);
      } catch (TimeoutException pending) {
        check();
        meanwhile.run();
      } catch (InterruptedException interrupt) {
        Thread.currentThread().interrupt();
        check();
      }
    }
  }

  /** Takes a lock without losing its place in the queue more than once a second. */
  public void acquire(Lock lock) {
    try {
      do {
        check();
      } while (!lock.tryLock(1, TimeUnit.SECONDS));
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      check();
    }
  }
}
