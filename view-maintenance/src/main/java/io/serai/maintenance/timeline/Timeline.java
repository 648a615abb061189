package io.serai.maintenance.timeline;

import com.codahale.metrics.Meter;
import io.serai.core.error.Outcomes;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.memory.HeapShares;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The one queue that orders all changes. It is bounded, so a slow warehouse slows its sources and
 * never fills the heap.
 */
public final class Timeline {
  public static final Problem CLOSED =
      SqlState.ADMIN_SHUTDOWN.error("the warehouse is closed").problem();

  static final int MAX_TRANSACTIONS = 16_384;
  static final long MAX_BYTES = HeapShares.part(32, 32 << 20);

  private final Lock lock = new ReentrantLock();
  private final Condition hasWork = lock.newCondition();
  private final Condition hasRoom = lock.newCondition();
  private final List<Entry> chores = new ArrayList<>();
  private final List<Entry> transactions = new ArrayList<>();
  private final AtomicLong maintenanceNanos = new AtomicLong();
  private final Meter taken = new Meter();
  private long bytes;
  private long groups;
  private volatile boolean isPaused;
  private volatile @Nullable Problem end;

  /** Blocks while the queue is full. An empty one takes a transaction of any size. */
  public CompletableFuture<Long> submit(Transaction transaction) {
    long size = transaction.bytes();
    lock.lock();
    try {
      while (end == null && (transactions.size() >= MAX_TRANSACTIONS || bytes >= MAX_BYTES)) {
        hasRoom.await();
      }
      bytes += size;
      return enqueue(transactions, transaction);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return CompletableFuture.failedFuture(
          SqlState.QUERY_CANCELED.error("interrupted while the timeline was full"));
    } finally {
      lock.unlock();
    }
  }

  /**
   * Runs the engine's own work at the head of the next group, even during a pause, and returns once
   * that group is visible.
   */
  public void runChore(Runnable chore) {
    Outcomes.await(queueChore(chore));
  }

  /** The same without the wait, so the commit thread may call it too. */
  public CompletableFuture<Long> queueChore(Runnable chore) {
    lock.lock();
    try {
      return enqueue(chores, changes -> chore.run());
    } finally {
      lock.unlock();
    }
  }

  /** Waits for work, and takes all there is. It is empty once the timeline is closed. */
  public List<Entry> takeGroup() {
    lock.lock();
    try {
      while (end == null && chores.isEmpty() && (isPaused || transactions.isEmpty())) {
        hasWork.awaitUninterruptibly();
      }
      List<Entry> group = new ArrayList<>(chores);
      chores.clear();
      if (!transactions.isEmpty() && (!isPaused || end != null)) {
        group.addAll(transactions);
        taken.mark(transactions.size());
        groups++;
        transactions.clear();
        bytes = 0;
        hasRoom.signalAll();
      }
      return group;
    } finally {
      lock.unlock();
    }
  }

  public void setPaused(boolean paused) {
    lock.lock();
    try {
      isPaused = paused;
      hasWork.signal();
    } finally {
      lock.unlock();
    }
  }

  public boolean isPaused() {
    return isPaused;
  }

  /** Why it takes no more transactions, or null while it does. */
  public @Nullable Problem end() {
    return end;
  }

  /** Counts the time that a commit has spent on views. */
  public void countMaintenance(long nanos) {
    maintenanceNanos.addAndGet(nanos);
  }

  public TimelineMetrics metrics() {
    lock.lock();
    try {
      long waited = transactions.isEmpty() ? 0 : System.nanoTime() - transactions.get(0).queuedAt;
      return new TimelineMetrics(
          transactions.size(),
          bytes,
          TimeUnit.NANOSECONDS.toMillis(waited),
          taken.getCount(),
          groups,
          maintenanceNanos.get(),
          taken.getOneMinuteRate());
    } finally {
      lock.unlock();
    }
  }

  /** Refuses all that comes from now on. What is queued can still be taken. */
  public void close() {
    endWith(CLOSED);
  }

  /** Fails a group that was taken, all that is queued, and all that comes. */
  public void abort(Problem reason, List<Entry> takenGroup) {
    endWith(reason);
    for (List<Entry> group : List.of(takenGroup, takeGroup())) {
      group.forEach(entry -> entry.outcome.completeExceptionally(reason.toException()));
    }
  }

  private void endWith(Problem reason) {
    lock.lock();
    try {
      end = end == null ? reason : end;
      hasWork.signal();
      hasRoom.signalAll();
    } finally {
      lock.unlock();
    }
  }

  private CompletableFuture<Long> enqueue(List<Entry> queue, Transaction transaction) {
    if (end != null) {
      return CompletableFuture.failedFuture(end.toException());
    }
    Entry entry = new Entry(transaction);
    queue.add(entry);
    hasWork.signal();
    return entry.outcome;
  }
}
