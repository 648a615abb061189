package io.serai.maintenance.window;

import io.serai.core.column.Column;

/** A function of the rows in a frame. */
interface FrameFunction {
  /** Appends the result for the current row, or throws without appending. */
  void appendResult(Runs frame, Column out);

  /** Whether the frame decides the result, with no argument read from the current row. */
  default boolean isOfFrameAlone() {
    return true;
  }

  /**
   * Whether two frames that give one result still do when both grow by the same rows, provided that
   * they have {@link #margin} rows in common at that end.
   */
  boolean settles();

  default long margin() {
    return 1;
  }

  /** The cursor has opened a partition. */
  default void open() {}

  /** The cursor is about to leave its partition. */
  default void close() {}
}
