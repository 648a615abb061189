package io.serai.warehouse;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import java.util.List;

/**
 * Takes what a statement produces, on the thread that runs it. A method may block, which holds up
 * only that statement, or throw, which fails it.
 */
public interface ResultSink {
  /** Called once, before any rows, by a statement that returns rows. */
  void columns(List<ResultColumn> columns);

  /** Takes a batch that is only lent. Weights are positive: a row of weight 3 is three rows. */
  void rows(Batch rows);

  /** Whether the rest of the rows are of no use, so that a query may end early. */
  default boolean isSatisfied() {
    return false;
  }

  /** A notice or, if its state is anything but 00000, a warning. */
  void notice(Problem notice);

  /** Called by {@link Session#executeAll} at the end of each statement. */
  default void completed(CommandTag tag) {}
}
