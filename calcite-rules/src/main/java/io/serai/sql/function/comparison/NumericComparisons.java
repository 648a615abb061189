package io.serai.sql.function.comparison;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.Decimals;

/** Comparisons of numerics, as cheap as those of integers when the scales agree. */
public final class NumericComparisons {
  private NumericComparisons() {}

  @Sql("=(numeric, numeric) boolean")
  public static long equal(long a, Heap heapA, long b, Heap heapB) {
    return notEqual(a, heapA, b, heapB) ^ 1;
  }

  @Sql("<>(numeric, numeric) boolean")
  public static long notEqual(long a, Heap heapA, long b, Heap heapB) {
    return Comparisons.notEqual(difference(a, heapA, b, heapB), 0);
  }

  @Sql("<(numeric, numeric) boolean")
  public static long less(long a, Heap heapA, long b, Heap heapB) {
    return difference(a, heapA, b, heapB) >>> 63;
  }

  @Sql("<=(numeric, numeric) boolean")
  public static long atMost(long a, Heap heapA, long b, Heap heapB) {
    return less(b, heapB, a, heapA) ^ 1;
  }

  @Sql(">(numeric, numeric) boolean")
  public static long greater(long a, Heap heapA, long b, Heap heapB) {
    return less(b, heapB, a, heapA);
  }

  @Sql(">=(numeric, numeric) boolean")
  public static long atLeast(long a, Heap heapA, long b, Heap heapB) {
    return less(a, heapA, b, heapB) ^ 1;
  }

  /** A number with the sign of {@code a - b}. */
  private static long difference(long a, Heap heapA, long b, Heap heapB) {
    return Numerics.alike(a, b) ? (a >> 1) - (b >> 1) : differenceOfUnalike(a, heapA, b, heapB);
  }

  private static long differenceOfUnalike(long a, Heap heapA, long b, Heap heapB) {
    if (!Words.inHeap(a | b)) {
      int scale = Math.max(Numerics.scale(a), Numerics.scale(b));
      long x = Decimals.unscaledAt(a, scale);
      long y = Decimals.unscaledAt(b, scale);
      if (x != Decimals.TOO_WIDE && y != Decimals.TOO_WIDE) {
        return x - y;
      }
    }
    return Numerics.compare(a, heapA, b, heapB);
  }
}
