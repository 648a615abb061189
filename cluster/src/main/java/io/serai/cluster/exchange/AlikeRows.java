package io.serai.cluster.exchange;

import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Numbers the groups of one batch's rows that agree in some columns. Unlike a table of keys, it
 * copies no value, works a column at a time, and may give up.
 */
final class AlikeRows {
  private static final int FREE = -1;

  private long[] hashes = LongArrays.EMPTY_ARRAY;
  private int[] slots = IntArrays.EMPTY_ARRAY;
  private int[] groups = IntArrays.EMPTY_ARRAY;
  private int[] firstRows = IntArrays.EMPTY_ARRAY;
  private int size;

  /** False if there are more groups than a limit, or if rows that differ have hashed alike. */
  boolean group(Column[] columns, int rows, int limit) {
    hash(columns, rows);
    if (!number(rows, limit)) {
      return false;
    }
    for (Column column : columns) {
      if (!isAlikeInGroups(column, rows)) {
        return false;
      }
    }
    return true;
  }

  int size() {
    return size;
  }

  /** The group of each row. */
  int[] groups() {
    return groups;
  }

  int firstRow(int group) {
    return firstRows[group];
  }

  long bytes() {
    return (long) Long.BYTES * hashes.length
        + (long) Integer.BYTES * (slots.length + groups.length + firstRows.length);
  }

  private void hash(Column[] columns, int rows) {
    hashes = LongArrays.grow(hashes, rows, 0);
    Hashes.ofRows(columns, rows, hashes);
    for (Column column : columns) {
      for (int row = 0; column.hasNulls() && row < rows; row++) {
        hashes[row] = Hashes.combine(hashes[row], column.nullFlag(row));
      }
    }
  }

  private boolean number(int rows, int limit) {
    int capacity = HashCommon.nextPowerOfTwo(2 * limit + 2);
    slots = IntArrays.grow(slots, capacity, 0);
    groups = IntArrays.grow(groups, rows, 0);
    firstRows = IntArrays.grow(firstRows, limit, 0);
    Arrays.fill(slots, 0, capacity, FREE);
    size = 0;
    for (int row = 0; row < rows; row++) {
      int slot = (int) hashes[row] & (capacity - 1);
      while (slots[slot] != FREE && hashes[firstRows[slots[slot]]] != hashes[row]) {
        slot = (slot + 1) & (capacity - 1);
      }
      if (slots[slot] == FREE) {
        if (size == limit) {
          return false;
        }
        firstRows[size] = row;
        slots[slot] = size++;
      }
      groups[row] = slots[slot];
    }
    return true;
  }

  private boolean isAlikeInGroups(Column column, int rows) {
    long differences = 0;
    if (column.usesHeap() || column.hasNulls()) {
      for (int row = 0; row < rows; row++) {
        differences |= column.same(row, column, firstRows[groups[row]]) ? 0 : 1;
      }
    } else {
      long[] words = column.words();
      for (int row = 0; row < rows; row++) {
        differences |= words[row] ^ words[firstRows[groups[row]]];
      }
    }
    return differences == 0;
  }
}
