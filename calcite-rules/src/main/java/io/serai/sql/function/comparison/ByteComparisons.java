package io.serai.sql.function.comparison;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/** Comparisons of values that order as their bytes do. */
@Over({Kind.TEXT, Kind.BYTEA, Kind.UUID})
public final class ByteComparisons {
  private ByteComparisons() {}

  /** Also serves {@code character} values that are padded to one length. */
  @Sql({"=(T, T) boolean", "=(enum, enum) boolean", ".=(char, char) boolean"})
  public static long equal(long a, Heap heapA, long b, Heap heapB) {
    if (Words.inHeap(a & b)) {
      return (int) a == (int) b && Words.same(a, heapA, b, heapB) ? 1 : 0;
    }
    return Comparisons.equal(a, b);
  }

  @Sql({"<>(T, T) boolean", "<>(enum, enum) boolean", ".<>(char, char) boolean"})
  public static long notEqual(long a, Heap heapA, long b, Heap heapB) {
    return equal(a, heapA, b, heapB) ^ 1;
  }

  @Sql({"<(T, T) boolean", "~<~(text, text) boolean"})
  public static long less(long a, Heap heapA, long b, Heap heapB) {
    return Words.inHeap(a | b)
        ? Words.compare(a, heapA, b, heapB) >>> 31
        : ((a >>> 1) - (b >>> 1)) >>> 63;
  }

  @Sql({"<=(T, T) boolean", "~<=~(text, text) boolean"})
  public static long atMost(long a, Heap heapA, long b, Heap heapB) {
    return less(b, heapB, a, heapA) ^ 1;
  }

  @Sql({">(T, T) boolean", "~>~(text, text) boolean"})
  public static long greater(long a, Heap heapA, long b, Heap heapB) {
    return less(b, heapB, a, heapA);
  }

  @Sql({">=(T, T) boolean", "~>=~(text, text) boolean"})
  public static long atLeast(long a, Heap heapA, long b, Heap heapB) {
    return less(a, heapA, b, heapB) ^ 1;
  }
}
