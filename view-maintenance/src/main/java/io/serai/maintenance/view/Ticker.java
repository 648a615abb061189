package io.serai.maintenance.view;

import io.serai.core.table.Edit;
import io.serai.core.thread.Threads;
import io.serai.maintenance.timeline.Timeline;
import io.serai.sql.plan.Clock;
import io.serai.storage.Commit;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Sets the {@link Clock}: once a second while a view reads it, and whenever it is asked to. */
final class Ticker implements AutoCloseable {
  private static final long MIN_REST_NANOS = 1_000_000;
  private static final long MAX_REST_NANOS = 2_000_000_000;

  private final Timeline timeline;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("clock"));
  private volatile boolean isWatched;
  private boolean isDue;

  /**
   * However costly ticks are and however often they are asked for, they get a third of the time.
   */
  private volatile long restsUntil = System.nanoTime();

  @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the timeline has ended.
  Ticker(Timeline timeline) {
    this.timeline = timeline;
    timer.scheduleWithFixedDelay(this::tickIfWatched, 1, 1, TimeUnit.SECONDS);
  }

  /** Completes once all can see a time that is no earlier than this call. */
  CompletableFuture<Long> tick() {
    long wait = restsUntil - System.nanoTime();
    Executor when =
        wait > MIN_REST_NANOS
            ? CompletableFuture.delayedExecutor(wait, TimeUnit.NANOSECONDS, Runnable::run)
            : Runnable::run;
    return CompletableFuture.runAsync(() -> {}, when)
        .thenCompose(rested -> timeline.queueChore(() -> isDue = true));
  }

  /** Called on the commit thread. */
  void setWatched(boolean watched) {
    isDue |= watched;
    isWatched = watched;
  }

  /** Runs the step of the open commit, with its time if a tick is due. */
  void step(Commit commit, long timestamp, Runnable step) {
    if (commit.table(Clock.RELATION) == null) {
      commit.createDerivedTable(Clock.RELATION, Clock.LAYOUT);
    }
    if (!isDue) {
      step.run();
      return;
    }
    isDue = false;
    Instant now = Instant.EPOCH.plus(timestamp, ChronoUnit.MICROS);
    commit.apply(new Edit.Truncate(Clock.RELATION));
    commit.apply(new Edit.Rows(Clock.RELATION, Clock.at(now)));
    long start = System.nanoTime();
    step.run();
    long end = System.nanoTime();
    restsUntil = end + Math.min(MAX_REST_NANOS, 2 * (end - start));
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  private void tickIfWatched() {
    if (isWatched) {
      tick().join();
    }
  }
}
