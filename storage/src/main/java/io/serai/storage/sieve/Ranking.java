package io.serai.storage.sieve;

import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.value.Numerics;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Numbers values that need no heap, so that a value never falls as its rank rises. */
sealed interface Ranking {
  /** Null if no one ranking covers all of a column's values. */
  static @Nullable Ranking of(Column values) {
    Kind kind = values.type().kind();
    if (kind == Kind.NUMERIC) {
      return Decimals.of(values);
    }
    return kind.isOrderedByWord() ? new Integers() : kind.isFloat() ? new Floats() : null;
  }

  /** The rank of each row. The column's own words may be overwritten for it. */
  long[] ranks(Column values);

  long word(long rank);

  long least();

  long greatest();

  /** The first rank from which all words pass a test; the greatest if none does. */
  default long first(LongPredicate test) {
    long low = least();
    long high = greatest();
    while (low < high) {
      long middle = low + ((high - low) >>> 1);
      if (test.test(word(middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  /** The last rank up to which all words pass a test, of which one must. */
  default long last(LongPredicate test) {
    return test.test(word(greatest())) ? greatest() : first(test.negate()) - 1;
  }

  /** Integers, dates and the like, which are their own ranks. */
  record Integers() implements Ranking {
    @Override
    public long[] ranks(Column values) {
      return values.words();
    }

    @Override
    public long word(long rank) {
      return rank;
    }

    @Override
    public long least() {
      return Long.MIN_VALUE;
    }

    @Override
    public long greatest() {
      return Long.MAX_VALUE;
    }
  }

  /** Floats, from minus infinity to NaN. */
  record Floats() implements Ranking {
    @Override
    public long[] ranks(Column values) {
      long[] words = values.words();
      for (int row = 0; row < values.size(); row++) {
        words[row] = word(Double.doubleToLongBits(Double.longBitsToDouble(words[row])));
      }
      return words;
    }

    /** Turns the negative ones round, and so is its own inverse. */
    @Override
    public long word(long rank) {
      return rank ^ ((rank >> 63) >>> 1);
    }

    @Override
    public long least() {
      return word(Double.doubleToLongBits(Double.NEGATIVE_INFINITY));
    }

    @Override
    public long greatest() {
      return Double.doubleToLongBits(Double.NaN);
    }
  }

  /** Inline numerics of one scale, by their digits. */
  record Decimals(int scale) implements Ranking {
    private static final long MAX_DIGITS = Numerics.unscaled(Long.MAX_VALUE);

    static @Nullable Decimals of(Column values) {
      long[] words = values.words();
      long any = 0;
      long all = -1;
      for (int row = 0; row < values.size(); row++) {
        any |= words[row];
        all &= values.hasNulls() ? words[row] | -values.nullFlag(row) : words[row];
      }
      return Words.inHeap(any) || Numerics.scale(any) != Numerics.scale(all)
          ? null
          : new Decimals(Numerics.scale(any));
    }

    @Override
    public long[] ranks(Column values) {
      long[] words = values.words();
      for (int row = 0; row < values.size(); row++) {
        words[row] = Numerics.unscaled(words[row]);
      }
      return words;
    }

    @Override
    public long word(long rank) {
      return Numerics.inline(rank, scale);
    }

    @Override
    public long least() {
      return -MAX_DIGITS - 1;
    }

    @Override
    public long greatest() {
      return MAX_DIGITS;
    }
  }
}
