package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.type.Type;
import io.serai.maintenance.state.KeyTable;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;

/**
 * Looks each of a batch's keys up once. Rows with equal words have equal keys, and text that comes
 * from a chunk's dictionary has one word for each value, so its bytes are read once a batch.
 */
final class RepeatedKeys {
  private static final int SLOTS = 1 << 12;
  private static final int MIN_ROWS = 256;

  /** How many batches go straight to the table after one with few repeats. */
  private static final int REST = 32;

  private final Batch distinct;
  private int[] slots = IntArrays.EMPTY_ARRAY;
  private int[] firstRows = IntArrays.EMPTY_ARRAY;
  private int[] found = IntArrays.EMPTY_ARRAY;
  private long[] hashes = LongArrays.EMPTY_ARRAY;
  private int resting;

  RepeatedKeys(List<Type> key) {
    this.distinct = Batch.of(key);
  }

  /**
   * Numbers the rows by their keys, and looks up the {@link #id} for each number.
   *
   * @return how many numbers it used; 0, having looked nothing up, if too few keys repeat
   */
  int findOrAddEachOnce(KeyTable table, Column[] key, int count, int[] numbers) {
    int keys = isWorthTrying(key, count) ? number(key, count, numbers) : count;
    if (keys == count || !gather(key, count, keys, numbers)) {
      return 0;
    }
    found = IntArrays.grow(found, keys, 0);
    table.findOrAdd(distinct.columns(), keys, found);
    return keys;
  }

  /** Two numbers may have the same. */
  int id(int number) {
    return found[number];
  }

  /** The table itself is as fast for one word, and a NULL's word is also that of a value. */
  private boolean isWorthTrying(Column[] key, int count) {
    if (resting > 0) {
      resting--;
      return false;
    }
    return count >= MIN_ROWS
        && (key.length > 1 || (key.length == 1 && key[0].isVariableWidth()))
        && Arrays.stream(key).noneMatch(Column::hasNulls);
  }

  /** Gives rows one number only if their words hash alike, and returns how many numbers it used. */
  private int number(Column[] key, int count, int[] numbers) {
    slots = IntArrays.grow(slots, SLOTS, 0);
    firstRows = IntArrays.grow(firstRows, count, 0);
    hashes = LongArrays.grow(hashes, count, 0);
    Arrays.fill(hashes, 0, count, 0);
    for (Column column : key) {
      long[] words = column.words();
      for (int row = 0; row < count; row++) {
        hashes[row] = Hashes.combine(hashes[row], words[row]);
      }
    }
    int size = 0;
    for (int row = 0; row < count; row++) {
      int slot = (int) hashes[row] & (SLOTS - 1);
      int number = slots[slot];
      if (number >= size || hashes[firstRows[number]] != hashes[row]) {
        number = size++;
        slots[slot] = number;
        firstRows[number] = row;
      }
      numbers[row] = number;
    }
    resting = 2 * size > count ? REST : 0;
    return size;
  }

  /** Collects the key of each number. False if two different keys have hashed alike. */
  private boolean gather(Column[] key, int count, int keys, int[] numbers) {
    long differences = 0;
    for (int i = 0; i < key.length; i++) {
      distinct.column(i).gather(key[i], firstRows, keys);
      long[] firsts = distinct.column(i).words();
      long[] words = key[i].words();
      for (int row = 0; row < count; row++) {
        differences |= words[row] ^ firsts[numbers[row]];
      }
    }
    return differences == 0;
  }
}
