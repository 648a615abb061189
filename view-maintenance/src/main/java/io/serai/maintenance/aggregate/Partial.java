package io.serai.maintenance.aggregate;

import io.serai.core.column.Column;

/**
 * An aggregate call over stored rows, whose partial results can be combined in any order. Each
 * stored row has room for one partial result, such as that of a subtree, known by the row's id.
 */
public interface Partial {
  /** Makes it the result of no rows. That must be done before its row is freed. */
  void clear(int id);

  /** Adds copies of a row whose first argument is not NULL. */
  void addRow(int id, int row, long copies);

  /** Adds the rows of another partial result. */
  void addAll(int id, int other);

  /** Appends the result, or throws without appending. */
  void appendResult(int id, Column out);

  /** Whether two equal results stay equal when both take in the same rows. Rounded ones may not. */
  default boolean isExact() {
    return true;
  }
}
