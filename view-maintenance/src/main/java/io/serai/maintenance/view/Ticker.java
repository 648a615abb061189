package io.serai.maintenance.view;

import io.serai.core.table.Edit;
import io.serai.core.thread.Threads;
import io.serai.maintenance.timeline.Timeline;
import io.serai.sql.plan.Clock;
import io.serai.storage.Commit;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Sets the {@link Clock}: once a second while a view reads it, and whenever it is asked to. */
final class Ticker implements AutoCloseable {
  private final Timeline timeline;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("clock"));
  private volatile boolean isWatched;
  private boolean isDue;

  @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the timeline has ended.
  Ticker(Timeline timeline) {
    this.timeline = timeline;
    timer.scheduleWithFixedDelay(this::tickIfWatched, 1, 1, TimeUnit.SECONDS);
  }

  /** Completes once all can see a time that is no earlier than this call. */
  CompletableFuture<Long> tick() {
    return timeline.queueChore(() -> isDue = true);
  }

  /** Called on the commit thread. */
  void setWatched(boolean watched) {
    isDue |= watched;
    isWatched = watched;
  }

  /** Writes the time of the open commit, if a tick is due. */
  void writeTo(Commit commit, long timestamp) {
    if (commit.table(Clock.RELATION) == null) {
      commit.createDerivedTable(Clock.RELATION, Clock.LAYOUT);
    }
    if (isDue) {
      isDue = false;
      Instant now = Instant.EPOCH.plus(timestamp, ChronoUnit.MICROS);
      commit.apply(new Edit.Truncate(Clock.RELATION));
      commit.apply(new Edit.Rows(Clock.RELATION, Clock.at(now)));
    }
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
