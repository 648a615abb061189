package io.serai.maintenance.window;

import io.serai.core.column.Column;

/** One call over the partition that its {@link Cursor} is in. */
interface WindowFunction {
  /** Appends the current row's result, or throws without appending. */
  void appendResult(Column out);

  /** Marks at least those rows of a gap whose results have changed. It may move the cursor. */
  void markChanged(Gap gap, Marks marks);

  /** The cursor has opened a partition. */
  default void open() {}

  /** The cursor is about to leave its partition. */
  default void close() {}
}
