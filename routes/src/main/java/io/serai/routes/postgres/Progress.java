package io.serai.routes.postgres;

import static java.util.Objects.requireNonNull;

import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceHealth.State;
import io.serai.routes.feed.Health;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How far the warehouse has followed the source, for those who take snapshots of it. */
final class Progress {
  private final Health health;
  private final Supplier<CompletableFuture<Void>> sync;
  private volatile @Nullable Reached reached;
  private volatile @Nullable Moment shown;

  private record Reached(long lsn, CompletableFuture<Void> visible) {}

  Progress(Health health, Supplier<CompletableFuture<Void>> sync) {
    this.health = health;
    this.sync = sync;
  }

  /** All that committed before the position is visible once the future completes. */
  void reach(long lsn, CompletableFuture<Void> visible) {
    reached = new Reached(lsn, visible);
  }

  /** The stream has ended, and the next may come from a server with another history. */
  void forget() {
    reached = null;
    shown = null;
  }

  boolean isStreaming() {
    return health.get().state() == State.RUNNING;
  }

  void throwIfFailed() {
    SourceHealth now = health.get();
    if (now.state() == State.FAILED) {
      throw requireNonNull(now.problem()).toException();
    }
  }

  CompletableFuture<Void> sync() {
    return sync.get();
  }

  /** Completes once all that a snapshot shows is visible. An idle source needs no marker. */
  CompletableFuture<Void> catchUpWith(Moment moment) {
    Moment known = shown;
    if (known != null && known.showsTheSameAs(moment)) {
      return CompletableFuture.completedFuture(null);
    }
    Reached last = reached;
    return (last != null && last.lsn() >= moment.lsn() ? last.visible() : sync())
        .thenRun(() -> shown = moment);
  }
}
