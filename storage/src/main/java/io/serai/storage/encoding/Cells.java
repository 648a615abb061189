package io.serai.storage.encoding;

import io.serai.core.column.Column;

/** The stored values of one column, by offset. Any thread may read them. */
public interface Cells {
  /** Makes {@code into} hold the values at the offsets, which must rise. */
  void gather(int[] offsets, int count, Column into);

  /** Appends one value to a column that owns its heap. */
  void appendTo(Column into, int offset);

  /** The stored word, which is the value itself in a fixed-width column that has no NULLs. */
  long word(int offset);

  /** False only if no row is NULL. */
  boolean mayHoldNulls();
}
