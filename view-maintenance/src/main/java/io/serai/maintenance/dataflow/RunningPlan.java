package io.serai.maintenance.dataflow;

import com.google.common.base.Throwables;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import org.jspecify.annotations.Nullable;

/** One plan of a {@link Flow}. */
public interface RunningPlan {
  /** What stopped one of its operators. From then on it sends nothing, and must be removed. */
  @Nullable Throwable failure();

  /** Throws that failure as it was thrown. */
  default void throwIfFailed() {
    Throwable failure = failure();
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
  }

  /** An error that one of the rows raises, if any does. */
  @Nullable Problem rowError();

  /**
   * The heap and disk that its operators hold, counting in full what it shares with others. Any
   * thread may ask.
   */
  long stateBytes();

  /** Takes rows that the sink holds already, so that the next step sends only the difference. */
  void subtract(Batch held);

  /** Whether it was spread over other members than there are now. Any thread may ask. */
  default boolean isMisplaced() {
    return false;
  }
}
