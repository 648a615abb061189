package io.serai.storage.sieve;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.table.Filter;
import io.serai.core.type.Type;
import org.jspecify.annotations.Nullable;

/** A filter's test of values that are not NULL. It serves one thread. */
interface ValueTest {
  /** Null if the filter cannot be applied to a column of this type. */
  static @Nullable ValueTest of(Filter filter, Type type) {
    if (filter instanceof Filter.Keys keys) {
      return type.kind().isOrderedByWord() ? new KeyTest(keys.words()) : null;
    }
    return RangeTest.of(((Filter.Ranges) filter).ranges(), type);
  }

  /** The verdict on values of which nothing is known. */
  Verdict ofAny();

  /** The verdict on the values from one to another. */
  Verdict between(long least, Heap leastHeap, long greatest, Heap greatestHeap);

  /**
   * Writes 1 for each row that may pass, and 0 for the others. A NULL may get either, and the
   * column's words may be overwritten.
   */
  void mark(Column values, long[] marks);
}
