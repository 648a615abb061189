package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * The groups that the rows of one batch belong to, numbered from zero. With it an accumulator adds
 * a batch up in a small array, and visits each group's record once.
 */
final class Grouping {
  private int[] numbers = IntArrays.EMPTY_ARRAY;
  private int[] groups = IntArrays.EMPTY_ARRAY;
  private long[] weights = LongArrays.EMPTY_ARRAY;
  private long[] sums = LongArrays.EMPTY_ARRAY;
  private int size;
  private int weightBits;

  /** Forgets the last batch, and returns the array in which to put each row's number. */
  int[] start(int rows) {
    numbers = IntArrays.grow(numbers, rows, 0);
    groups = IntArrays.grow(groups, rows, 0);
    weights = LongArrays.grow(weights, rows, 0);
    sums = LongArrays.grow(sums, rows, 0);
    size = 0;
    return numbers;
  }

  /** Gives a group the next number. It does no harm if the group has one already. */
  int add(int group) {
    groups[size] = group;
    return size++;
  }

  /** Ends the numbering of a batch's rows. */
  void weigh(Batch rows) {
    Arrays.fill(weights, 0, size, 0);
    long[] rowWeights = rows.weights();
    long bits = 0;
    for (int row = 0; row < rows.size(); row++) {
      weights[numbers[row]] = Math.addExact(weights[numbers[row]], rowWeights[row]);
      bits |= Math.abs(rowWeights[row]);
    }
    weightBits = bitLength(bits) + bitLength(rows.size());
  }

  int size() {
    return size;
  }

  int group(int number) {
    return groups[number];
  }

  int numberOfRow(int row) {
    return numbers[row];
  }

  int groupOfRow(int row) {
    return groups[numbers[row]];
  }

  /** The total weight of a group's rows. */
  long weight(int number) {
    return weights[number];
  }

  /** The total weight of each group's values that are not NULL, valid until the next call. */
  long[] weighValues(Column values, Batch rows) {
    if (!values.hasNulls()) {
      return weights;
    }
    long[] rowWeights = rows.weights();
    Arrays.fill(sums, 0, size, 0);
    for (int row = 0; row < rows.size(); row++) {
      long weight = rowWeights[row] & values.nullFlag(row) - 1;
      sums[numbers[row]] = Math.addExact(sums[numbers[row]], weight);
    }
    return sums;
  }

  /**
   * Adds the rows' amounts, none of which is NULL, to their groups' totals.
   *
   * @param shift the low bits of each word, which say its unit and are no part of its amount
   * @return false, having added nothing, if units differ or a sum might overflow
   */
  boolean addTo(Tally tally, int unit, long[] words, int shift, Batch rows) {
    long[] rowWeights = rows.weights();
    Arrays.fill(sums, 0, size, 0);
    long first = words[0];
    long differences = 0;
    long bits = 0;
    for (int row = 0; row < rows.size(); row++) {
      long word = words[row];
      sums[numbers[row]] += (word >> shift) * rowWeights[row];
      differences |= word ^ first;
      bits |= word ^ word >> 63;
    }
    if ((differences & (1L << shift) - 1) != 0
        || bitLength(bits >> shift) + weightBits >= Long.SIZE) {
      return false;
    }
    for (int number = 0; number < size; number++) {
      tally.addTotal(groups[number], unit, weights[number], sums[number]);
    }
    return true;
  }

  private static int bitLength(long bits) {
    return Long.SIZE - Long.numberOfLeadingZeros(bits);
  }
}
