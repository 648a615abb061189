package io.serai.warehouse.source;

import io.serai.catalog.View;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.engine.Cancellation;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A view's {@code max_staleness}, as it applies to one read. */
record StalenessLimit(View view, Duration limit, Instant readAt) {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /**
   * Returns once all that the source had committed, the limit before the read, is visible. A source
   * that has sent nothing since then may be idle or far behind, so it is asked for a sync.
   */
  void await(Link link, Cancellation cancellation) {
    if (isMet(link)) {
      return;
    }
    CompletableFuture<Void> sync = link.sync(cancellation);
    try {
      while (!sync.isDone() && !isMet(link) && readAt.plus(PATIENCE).isAfter(Instant.now())) {
        cancellation.await(
            sync.handle((done, failure) -> true)
                .completeOnTimeout(false, Cancellation.POLL.toMillis(), TimeUnit.MILLISECONDS));
        cancellation.check();
      }
      if (!isMet(link) && (!sync.isDone() || sync.isCompletedExceptionally())) {
        throw tooStale(link.status());
      }
    } finally {
      sync.cancel(false);
    }
  }

  private boolean isMet(Link link) {
    Instant completeUpTo = link.progress().completeUpTo();
    return completeUpTo != null && Duration.between(completeUpTo, readAt).compareTo(limit) <= 0;
  }

  private SeraiException tooStale(SourceStatus status) {
    SqlState state = SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;
    String start =
        "materialized view \"" + view.qualifiedName() + "\" is further behind than max_staleness: ";
    if (status.isDown()) {
      return status.explain(state, start);
    }
    return state
        .error(start + "source \"" + status.name() + "\" is still catching up")
        .hint("Run SYNC to wait for it.");
  }
}
