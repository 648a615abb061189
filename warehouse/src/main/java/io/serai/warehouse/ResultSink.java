package io.serai.warehouse;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import java.io.InputStream;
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

  /**
   * Called several times a second while a statement waits, as a subscription does for a commit. It
   * is the time to pass on the rows so far, and to throw if the client has gone.
   */
  default void idle() {}

  /** Called before the columns of a BINARY cursor, for a client that has not chosen formats. */
  default void preferBinary() {}

  /**
   * The data for {@code COPY … FROM STDIN}.
   *
   * @param check to be run during a long wait for data, which it ends by throwing
   */
  default InputStream copyIn(boolean binary, int columns, Runnable check) {
    throw SeraiException.unsupported("COPY FROM STDIN without a stream")
        .hint("Call Session.copy with an InputStream.");
  }

  /** Where {@code COPY … TO STDOUT} prints. */
  default CopyOutput copyOut(boolean binary, int columns) {
    throw SeraiException.unsupported("COPY TO STDOUT without a stream")
        .hint("Call Session.copy with an OutputStream.");
  }
}
