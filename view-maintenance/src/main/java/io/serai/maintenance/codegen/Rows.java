package io.serai.maintenance.codegen;

import io.serai.core.column.Column;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.util.Arrays;

/**
 * A selection vector: ascending positions in a batch. A method that refills it returns the result,
 * and may be given this selection itself to narrow.
 */
final class Rows {
  private int[] positions = {};
  private int count;

  /** All zero between calls. */
  private byte[] marks = {};

  int count() {
    return count;
  }

  boolean isEmpty() {
    return count == 0;
  }

  int get(int index) {
    return positions[index];
  }

  /** The backing array, at least {@link #count} long. */
  int[] positions() {
    return positions;
  }

  /** The backing array, with room for the caller to write that many positions. */
  int[] reserve(int capacity) {
    if (positions.length < capacity) {
      positions = new int[Math.max(capacity, 2 * positions.length)];
    }
    return positions;
  }

  /** Keeps the first positions of the backing array. */
  Rows first(int kept) {
    count = kept;
    return this;
  }

  /** Every row of a batch. It relies on this selection being filled in no other way. */
  Rows upTo(int size) {
    if (positions.length < size) {
      Arrays.setAll(reserve(size), row -> row);
    }
    return first(size);
  }

  /** The rows that are not in a subset of them. */
  Rows difference(Rows rows, Rows subset) {
    if (subset.isEmpty()) {
      return rows;
    }
    int[] from = rows.positions;
    int[] removed = subset.positions;
    marks = ByteArrays.grow(marks, from[rows.count - 1] + 1, 0);
    for (int i = 0; i < subset.count; i++) {
      marks[removed[i]] = 1;
    }
    int[] to = reserve(rows.count);
    int kept = 0;
    for (int i = 0; i < rows.count; i++) {
      int row = from[i];
      to[kept] = row;
      kept += 1 - marks[row];
      marks[row] = 0;
    }
    return first(kept);
  }

  /** The rows at which a column is NULL, or those at which it is not. */
  Rows whereNull(boolean wanted, Rows rows, Column column, int mask) {
    if (!column.hasNulls()) {
      return wanted ? first(0) : rows;
    }
    int[] from = rows.positions;
    int[] to = reserve(rows.count);
    int kept = 0;
    for (int i = 0; i < rows.count; i++) {
      int row = from[i];
      to[kept] = row;
      kept += column.isNull(row & mask) == wanted ? 1 : 0;
    }
    return first(kept);
  }

  /** The rows at which a boolean column is true. */
  Rows whereTrue(Rows rows, Column column, int mask) {
    int[] from = rows.positions;
    int[] to = reserve(rows.count);
    long[] words = column.words();
    int kept = 0;
    for (int i = 0; i < rows.count; i++) {
      int row = from[i];
      to[kept] = row;
      kept += (int) words[row & mask];
    }
    return first(kept);
  }
}
