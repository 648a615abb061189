package io.serai.core.source;

import io.serai.core.error.Problem;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a connector is doing.
 *
 * @param since when it entered this state
 * @param retainedBytes the log that the source keeps for Serai's sake, or null if unknown
 */
public record SourceHealth(
    State state, Instant since, @Nullable Problem problem, @Nullable Long retainedBytes) {

  /** Only a source that has {@link #FAILED} needs a person. */
  public enum State {
    STARTING,
    LOADING,
    RUNNING,
    RECONNECTING,
    PAUSED,
    FAILED
  }
}
