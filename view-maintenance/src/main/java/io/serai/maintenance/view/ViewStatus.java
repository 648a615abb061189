package io.serai.maintenance.view;

import io.serai.core.error.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Where a view stands in one snapshot.
 *
 * @param frontier the last timestamp at which its rows were right, or 0 before its first fill
 * @param problem what a read of it must fail with: an error that one of its rows raises, here or in
 *     a view that it reads, or the reason why it has failed, is suspended or waits
 * @param behind whether it is current only as of its frontier, since it has yet to hear from its
 *     sources about later changes
 */
public record ViewStatus(State state, long frontier, @Nullable Problem problem, boolean behind) {
  public ViewStatus(State state, long frontier, @Nullable Problem problem) {
    this(state, frontier, problem, false);
  }

  /** The view's rows may be read only while it is {@link #CURRENT}. */
  public enum State {
    CURRENT,
    /** Being computed for the first time since the warehouse opened. */
    FILLING,
    /** Out of the commit group after a pause or a slow step, and on its way back. */
    CATCHING_UP,
    /** A view that it reads is not current, or it needs a source that has yet to answer. */
    WAITING,
    PAUSED,
    /** It has no plan, since its inputs no longer fit it. Its last rows wait for the next. */
    SUSPENDED,
    /** It ran out of room or met a fault; resuming it tries again. */
    FAILED
  }
}
