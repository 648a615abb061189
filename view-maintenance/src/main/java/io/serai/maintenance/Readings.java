package io.serai.maintenance;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Hands the latest durable commit to readers. */
final class Readings {
  private final Lock lock = new ReentrantLock();
  private final Condition published = lock.newCondition();
  private Reading latest;
  private @Nullable Problem end;

  Readings(Reading first) {
    this.latest = first;
  }

  /** Takes the reading over. */
  void publish(Reading next) {
    Reading replaced;
    lock.lock();
    try {
      replaced = latest;
      latest = next;
      published.signalAll();
    } finally {
      lock.unlock();
    }
    replaced.close();
  }

  Reading latest() {
    return after(Long.MIN_VALUE, Duration.ZERO);
  }

  /** The first reading later than a timestamp or, if none comes in time, the latest. */
  Reading after(long timestamp, Duration patience) {
    return after(timestamp, patience, false);
  }

  /** The same for one who follows every commit, and so is given the last even after the end. */
  Reading toTheLast(long timestamp, Duration patience) {
    return after(timestamp, patience, true);
  }

  private Reading after(long timestamp, Duration patience, boolean toTheLast) {
    lock.lock();
    try {
      long nanos = TimeUnit.NANOSECONDS.convert(patience);
      while (end == null && latest.timestamp() <= timestamp && nanos > 0) {
        nanos = published.awaitNanos(nanos);
      }
      if (end != null && !(toTheLast && latest.timestamp() > timestamp)) {
        throw end.toException();
      }
      return latest.retain();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw SqlState.QUERY_CANCELED.error("interrupted while waiting for a commit");
    } finally {
      lock.unlock();
    }
  }

  /** Makes every later read fail, since what it would return may be out of date. */
  void end(Problem reason) {
    lock.lock();
    try {
      end = reason;
      published.signalAll();
    } finally {
      lock.unlock();
    }
  }

  /** Lets go of the last reading, after the end. */
  void close() {
    latest.close();
  }
}
