package io.serai.cluster.exchange;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;

/**
 * A column that a {@link Combiner} sums or counts. Each value is an amount and a <i>zero</i>, which
 * is all else that the aggregate sees of it: whether it is NULL, and a numeric's scale. A numeric
 * in a heap has no amount, and is its own zero.
 */
final class Addends {
  private final int position;

  /** How many low bits of a word belong to its zero. */
  private final int shift;

  private final long zeroMask;
  private final Column zeros;
  private long[] sums = LongArrays.EMPTY_ARRAY;

  Addends(int position, Type type, boolean isSummed) {
    this.position = position;
    this.shift = isSummed && type.kind() == Kind.NUMERIC ? Byte.SIZE : 0;
    this.zeroMask = (1L << shift) - 1;
    this.zeros = new Column(shift == 0 ? Type.BIGINT : type);
  }

  static int bitLength(long bits) {
    return Long.SIZE - Long.numberOfLeadingZeros(bits);
  }

  /** Adds the column of the rows' zeros to a list, unless all rows have the same. */
  void addZeros(Batch rows, List<Column> telling) {
    Column values = rows.column(position);
    if (!values.hasNulls() && haveOneScale(values.words(), rows.size())) {
      return;
    }
    long[] words = shift == 0 ? zeros.reset(rows.size()) : zeros.reset(rows.size(), values.heap());
    for (int row = 0; row < rows.size(); row++) {
      long word = values.word(row);
      words[row] = isWide(word) ? word : word & zeroMask;
    }
    for (int row = 0; values.hasNulls() && row < rows.size(); row++) {
      zeros.setNullIf(row, values.nullFlag(row));
    }
    telling.add(zeros);
  }

  /**
   * Sums each group's amounts. False if a sum might have overflowed, or would not fit a word.
   *
   * @param weightBits enough for the sum of the weights' magnitudes
   */
  boolean addUp(Batch rows, AlikeRows alike, int weightBits) {
    sums = LongArrays.grow(sums, alike.size(), 0);
    Arrays.fill(sums, 0, alike.size(), 0);
    long[] words = rows.column(position).words();
    long[] weights = rows.weights();
    int[] groups = alike.groups();
    long bits = 0;
    for (int row = 0; row < rows.size(); row++) {
      long amount = isWide(words[row]) ? 0 : words[row] >> shift;
      sums[groups[row]] += amount * weights[row];
      bits |= amount ^ amount >> 63;
    }
    boolean fits = bitLength(bits) + weightBits < Long.SIZE;
    for (int group = 0; shift > 0 && group < alike.size(); group++) {
      fits &= Numerics.fitsInline(sums[group]);
    }
    return fits;
  }

  long sum(int group) {
    return sums[group];
  }

  /** Gives a row another amount, which is 0 if it is NULL or wide. */
  void write(Batch rows, int row, long amount) {
    long[] words = rows.column(position).words();
    if (!isWide(words[row])) {
      words[row] = amount << shift | (words[row] & zeroMask);
    }
  }

  /** Lets go of the last batch. */
  void release() {
    zeros.clear();
  }

  private boolean haveOneScale(long[] words, int count) {
    long differences = 0;
    for (int row = 0; shift > 0 && row < count; row++) {
      differences |= words[row] ^ words[0];
    }
    return (differences & zeroMask) == 0 && !isWide(words[0]);
  }

  private boolean isWide(long word) {
    return Words.inHeap(word & zeroMask);
  }
}
