package io.serai.warehouse.source;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.JavaValues;
import io.serai.sql.syntax.Quoting;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A source at one moment. Counts start when the warehouse opens.
 *
 * @param since when it entered this state
 * @param lastCommit when the source committed the last change that is visible here
 * @param lagMillis how long its changes take to become visible: 0 while it is idle and, while it is
 *     down, the time since it went down
 * @param retainedBytes the log that the source keeps for Serai's sake, or null if unknown
 * @param queueDepth its transactions that wait on the timeline
 * @param rows the rows that its transactions have carried
 * @param rowsPerSecond a moving average over about a minute, as is the other rate
 */
public record SourceStatus(
    String name,
    String type,
    State state,
    Instant since,
    @Nullable Problem problem,
    @Nullable Instant lastCommit,
    long lagMillis,
    @Nullable Long retainedBytes,
    int queueDepth,
    long transactions,
    double transactionsPerSecond,
    long rows,
    double rowsPerSecond) {
  /** A connector's states, and the two in which a source has no tables. */
  public enum State {
    CREATING(false),
    STARTING(false),
    LOADING(false),
    RUNNING(false),
    RECONNECTING(true),
    PAUSED(true),
    FAILED(true),
    DROPPING(false);

    private final boolean down;

    State(boolean down) {
      this.down = down;
    }

    /** Whether the source's tables are falling behind, with nothing on its way. */
    boolean isDown() {
      return down;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean isDown() {
    return state.isDown();
  }

  /** Throws the cause if the source cannot be asked. */
  public void requireUp() {
    if (isDown()) {
      throw explain(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "");
    }
  }

  /** Says since when the source has been down, why, and what to do, after the given words. */
  SeraiException explain(SqlState code, String start) {
    String message =
        "%ssource \"%s\" has been %s since %s"
            .formatted(start, name, state == State.PAUSED ? "paused" : "down", text(since));
    SeraiException error =
        code.error(problem == null ? message : message + ": " + problem.message());
    if (lastCommit != null) {
      error = error.detail("The last change from it was committed at " + text(lastCommit) + ".");
    }
    if (problem != null && problem.hint() != null) {
      return error.hint(problem.hint());
    }
    return state == State.PAUSED
        ? error.hint("Run ALTER SOURCE " + Quoting.name(name) + " RESUME.")
        : error;
  }

  private static String text(Instant moment) {
    return JavaValues.fromJava(moment.truncatedTo(ChronoUnit.SECONDS)).toString();
  }
}
