package io.serai.maintenance.scan;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Monitor;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Carries the rows and the failures of a scan's helpers to the thread of its query. */
final class Handover implements BatchSink, AutoCloseable {
  /** Helpers wait while this much is on its way. */
  private static final long MAX_BYTES = 4 << 20;

  private static final Duration POLL = Duration.ofMillis(20);

  private final Queue<Batch> batches = new ArrayDeque<>();
  private long bytes;
  private int helpers;
  private @Nullable Throwable failure;
  private volatile boolean isClosed;

  private final Monitor monitor = new Monitor();
  private final Monitor.Guard hasRoom = monitor.newGuard(() -> bytes < MAX_BYTES || isClosed);
  private final Monitor.Guard isDeserted = monitor.newGuard(() -> helpers == 0);
  private final Monitor.Guard hasNews =
      monitor.newGuard(() -> !batches.isEmpty() || failure != null || helpers == 0);

  void join() {
    locked(() -> helpers++);
  }

  void leave() {
    locked(() -> helpers--);
  }

  void fail(Throwable cause) {
    locked(() -> failure = cause);
  }

  @Override
  public void accept(Batch batch) {
    Batch copy = batch.copy();
    monitor.enterWhenUninterruptibly(hasRoom);
    try {
      batches.add(copy);
      bytes += copy.bytes();
    } finally {
      monitor.leave();
    }
  }

  @Override
  public boolean isSatisfied() {
    return isClosed;
  }

  void requireOpen() {
    if (isClosed) {
      throw new CancellationException();
    }
  }

  /** The next batch, if one has come. Throws what a helper has failed with. */
  @Nullable Batch poll() {
    monitor.enter();
    try {
      if (failure != null) {
        Throwables.throwIfUnchecked(failure);
      }
      Batch batch = batches.poll();
      bytes -= batch == null ? 0 : batch.bytes();
      return batch;
    } finally {
      monitor.leave();
    }
  }

  /** Waits a little for something to {@link #poll}. False if nothing more can come. */
  boolean awaitMore() {
    if (!monitor.enterWhenUninterruptibly(hasNews, POLL)) {
      return true;
    }
    try {
      return !batches.isEmpty() || failure != null;
    } finally {
      monitor.leave();
    }
  }

  /** Stops the helpers, and waits for them. */
  @Override
  public void close() {
    locked(() -> isClosed = true);
    monitor.enterWhenUninterruptibly(isDeserted);
    monitor.leave();
  }

  private void locked(Runnable change) {
    monitor.enter();
    try {
      change.run();
    } finally {
      monitor.leave();
    }
  }
}
