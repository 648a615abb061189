package io.serai.maintenance.kept;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.thread.Threads;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What all who maintain kept tables share. Any thread may use it. */
final class Surroundings implements AutoCloseable {
  /** The share of the heap that the journal may take. */
  private static final int JOURNAL_SHARE = 8;

  private final Store store;
  private final Timeline timeline;
  private final StateStore state;
  private final Journal journal = new Journal(Runtime.getRuntime().maxMemory() / JOURNAL_SHARE);
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("inquire"));
  private final AtomicLong maintenanceNumbers = new AtomicLong();
  private volatile @Nullable Origins origins;

  Surroundings(Store store, Timeline timeline, StateStore state) {
    this.store = store;
    this.timeline = timeline;
    this.state = state;
  }

  Store store() {
    return store;
  }

  Timeline timeline() {
    return timeline;
  }

  StateStore state() {
    return state;
  }

  Journal journal() {
    return journal;
  }

  Executor threads() {
    return threads;
  }

  long latestTimestamp() {
    try (Snapshot latest = store.snapshot()) {
      return latest.timestamp();
    }
  }

  long nextMaintenanceNumber() {
    return maintenanceNumbers.incrementAndGet();
  }

  void connect(Origins found) {
    origins = found;
    wakeAfter(0);
  }

  boolean isConnected() {
    return origins != null;
  }

  Origins origins() {
    return requireNonNull(origins);
  }

  /** Sees that a commit comes, after which what is due gets started. */
  @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the timeline has ended.
  void wakeAfter(long nanos) {
    CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS, Runnable::run)
        .execute(() -> timeline.queueChore(() -> {}));
  }

  /** Waits for the errands, which must all have been cancelled. */
  @Override
  public void close() {
    threads.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }
}
