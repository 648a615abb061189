package io.serai.maintenance;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Hands the latest durable commit to readers. */
final class Readings {
  private final Lock lock = new ReentrantLock();
  private final Condition published = lock.newCondition();
  private final List<Tail> tails = new ArrayList<>();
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
      for (Tail tail : tails) {
        tail.add(next);
      }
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
    lock.lock();
    try {
      long nanos = TimeUnit.NANOSECONDS.convert(patience);
      while (end == null && latest.timestamp() <= timestamp && nanos > 0) {
        nanos = published.awaitNanos(nanos);
      }
      if (end != null) {
        throw end.toException();
      }
      return latest.retain();
    } catch (InterruptedException interrupted) {
      throw interrupted();
    } finally {
      lock.unlock();
    }
  }

  /** The latest commit, and all that follow it. */
  Tail tail() {
    lock.lock();
    try {
      if (end != null) {
        throw end.toException();
      }
      Tail tail = new Tail();
      tail.add(latest);
      tails.add(tail);
      return tail;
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

  private static SeraiException interrupted() {
    Thread.currentThread().interrupt();
    return SqlState.QUERY_CANCELED.error("interrupted while waiting for a commit");
  }

  /** Commits in their order, for one follower. If it falls far behind, some are left out. */
  final class Tail implements AutoCloseable {
    private static final int MAX_WAITING = 64;

    private final Deque<Reading> waiting = new ArrayDeque<>();

    /** The next commit, or null if none comes in time. It throws once there can be no more. */
    @Nullable Reading next(Duration patience) {
      lock.lock();
      try {
        long nanos = patience.toNanos();
        while (end == null && waiting.isEmpty() && nanos > 0) {
          nanos = published.awaitNanos(nanos);
        }
        if (end != null && waiting.isEmpty()) {
          throw end.toException();
        }
        return waiting.poll();
      } catch (InterruptedException interrupted) {
        throw interrupted();
      } finally {
        lock.unlock();
      }
    }

    @Override
    public void close() {
      lock.lock();
      try {
        tails.remove(this);
        waiting.forEach(Reading::close);
      } finally {
        lock.unlock();
      }
    }

    private void add(Reading reading) {
      if (waiting.size() == MAX_WAITING) {
        waiting.removeLast().close();
      }
      waiting.add(reading.retain());
    }
  }
}
