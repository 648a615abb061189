package io.serai.warehouse.keep;

import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.maintenance.view.ViewStatus;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How long one statement bears with a view whose source fails it: long enough for a retry. */
public final class Patience {
  private static final Duration LIMIT = Duration.ofSeconds(5);

  private final Map<Long, Long> troubledSince = new HashMap<>();

  /** Why the view waits, once it has had a cause for too long; otherwise null. */
  public @Nullable Problem lasting(long view, ViewStatus status) {
    if (status.state() != ViewStatus.State.WAITING || status.problem() == null) {
      return null;
    }
    long now = System.nanoTime();
    return now - troubledSince.computeIfAbsent(view, first -> now) > LIMIT.toNanos()
        ? status.problem()
        : null;
  }

  /** The cause names the source. */
  public static SeraiException error(View view, Problem cause) {
    return new Problem(
            SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
            "materialized view \"" + view.qualifiedName() + "\" is waiting: " + cause.message(),
            cause.detail(),
            cause.hint(),
            0)
        .toException();
  }
}
