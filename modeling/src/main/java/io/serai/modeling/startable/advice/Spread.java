package io.serai.modeling.startable.advice;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/** The values that a column has in a sample of facts, NULL among them, numbered from 0. */
final class Spread {
  /** With fewer rows, nothing is called skewed or too fine. */
  private static final int TELLING_ROWS = 32;

  private static final int ROWS_FOR_A_PARTITION = 4;
  private static final int MOST_SKEW = 4;
  private static final double GREATEST_SHARE = 2 / 3.0;

  /** The share of rows that may break a hierarchy, as misspelt ones do. */
  private static final double STRAYS = 0.01;

  private final int[] values;

  /** The rows of each value, ascending. */
  private final int[] sizes;

  /** Takes a hash of each row's value. */
  Spread(long[] hashes) {
    Long2IntMap numbers = new Long2IntOpenHashMap();
    values = new int[hashes.length];
    Arrays.setAll(values, row -> numbers.computeIfAbsent(hashes[row], unused -> numbers.size()));
    sizes = new int[numbers.size()];
    Arrays.stream(values).forEach(value -> sizes[value]++);
    Arrays.sort(sizes);
  }

  int distinct() {
    return sizes.length;
  }

  boolean isTelling() {
    return values.length >= TELLING_ROWS;
  }

  boolean isConstant() {
    return values.length > 1 && distinct() == 1;
  }

  boolean isNearlyUnique() {
    return isTelling() && distinct() > values.length / 2;
  }

  boolean isTooFineToPartition() {
    return isTelling() && distinct() > values.length / ROWS_FOR_A_PARTITION;
  }

  /** Compares the commonest value with the rarest of those that hold 80% of the rows. */
  boolean isSkewed() {
    if (!isTelling()) {
      return false;
    }
    int rarest = sizes.length;
    for (int rows = 0; rows < Pareto.SHARE * values.length; rows += sizes[rarest]) {
      rarest--;
    }
    return greatestShare() > GREATEST_SHARE || commonest() > MOST_SKEW * sizes[rarest];
  }

  double greatestShare() {
    return (double) commonest() / values.length;
  }

  /** The pairs of values that it has with another column. */
  Spread with(Spread other) {
    long[] pairs = new long[values.length];
    Arrays.setAll(pairs, row -> (long) values[row] << Integer.SIZE | other.values[row]);
    return new Spread(pairs);
  }

  /** Whether the rows of each of its values agree in the other column, as a city's do in nation. */
  boolean determines(Spread other) {
    if (distinct() == values.length || isNearlyUnique()) {
      // Values that seldom repeat would seem to determine anything.
      return false;
    }
    // Boyer and Moore's vote finds what most rows of each value have.
    int[] leader = new int[distinct()];
    int[] lead = new int[distinct()];
    for (int row = 0; row < values.length; row++) {
      int value = values[row];
      if (lead[value] == 0) {
        leader[value] = other.values[row];
      }
      lead[value] += leader[value] == other.values[row] ? 1 : -1;
    }
    int strays = 0;
    for (int row = 0; row < values.length; row++) {
      strays += leader[values[row]] == other.values[row] ? 0 : 1;
    }
    // Rows of the other's commonest value would agree by chance, and prove nothing.
    return strays <= STRAYS * (values.length - other.commonest());
  }

  private int commonest() {
    return sizes[sizes.length - 1];
  }
}
