package io.serai.storage.sieve;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.table.Filter.Range;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether a value lies in one of some ranges. */
final class RangeTest implements ValueTest {
  /** With more ranges than this, a search for each value beats a pass for each range. */
  private static final int MAX_PASSES = 16;

  private static final Heap NO_BYTES = new Heap();

  private final Range[] ranges;
  private final Ordering order;

  /** The first and the last rank in each range, under {@link #ranking}. */
  private long[] ends = {};

  private @Nullable Ranking ranking;

  private RangeTest(List<Range> ranges, Ordering order) {
    this.ranges = ranges.toArray(Range[]::new);
    this.order = order;
  }

  static @Nullable RangeTest of(List<Range> ranges, Type type) {
    for (Range range : ranges) {
      if (!suits(type, range.low()) || !suits(type, range.high())) {
        return null;
      }
    }
    // A type without an order can still be tested for NULL, which compares nothing.
    return new RangeTest(ranges, Ordering.of(type.hasOrder() ? type : Type.BYTEA));
  }

  /** Ranges that were made for another order of an enum's labels may hold other values now. */
  private static boolean suits(Type type, @Nullable Value end) {
    return Sieve.suits(type, end)
        && (end == null || type.kind() != Kind.ENUM || end.type().labels().equals(type.labels()));
  }

  @Override
  public Verdict ofAny() {
    if (ranges.length == 0) {
      return Verdict.NONE;
    }
    return ranges[0].low() == null && ranges[0].high() == null ? Verdict.ALL : Verdict.SOME;
  }

  @Override
  public Verdict between(long least, Heap leastHeap, long greatest, Heap greatestHeap) {
    Range range = firstToReach(least, leastHeap);
    if (range == null || startsAfter(range, greatest, greatestHeap)) {
      return Verdict.NONE;
    }
    return startsAfter(range, least, leastHeap) || endsBefore(range, greatest, greatestHeap)
        ? Verdict.SOME
        : Verdict.ALL;
  }

  @Override
  public void mark(Column values, long[] marks) {
    Ranking found = ranges.length > MAX_PASSES ? null : Ranking.of(values);
    if (found != null) {
      markRanks(found.ranks(values), values.size(), endsUnder(found), marks);
      return;
    }
    for (int row = 0; row < values.size(); row++) {
      Range range = values.isNull(row) ? null : firstToReach(values.word(row), values.heap());
      marks[row] = range == null || startsAfter(range, values.word(row), values.heap()) ? 0 : 1;
    }
  }

  private static void markRanks(long[] ranks, int count, long[] ends, long[] marks) {
    Arrays.fill(marks, 0, count, 0);
    for (int end = 0; end < ends.length; end += 2) {
      long first = ends[end];
      long span = ends[end + 1] - first;
      for (int row = 0; row < count; row++) {
        // Whether span - place needs no borrow: an unsigned comparison without a branch.
        long place = ranks[row] - first;
        marks[row] |= ~((~span & place) | (~(span ^ place) & (span - place))) >>> 63;
      }
    }
  }

  private long[] endsUnder(Ranking wanted) {
    if (!wanted.equals(ranking)) {
      long[] found = new long[2 * ranges.length];
      int count = 0;
      for (Range range : ranges) {
        long first = wanted.first(word -> !startsAfter(range, word, NO_BYTES));
        long last = wanted.last(word -> !endsBefore(range, word, NO_BYTES));
        // A search that finds nothing ends on a rank outside the range.
        long word = wanted.word(first);
        if (!startsAfter(range, word, NO_BYTES) && !endsBefore(range, word, NO_BYTES)) {
          found[count++] = first;
          found[count++] = last;
        }
      }
      ends = Arrays.copyOf(found, count);
      ranking = wanted;
    }
    return ends;
  }

  /** The first range that does not end before a value. */
  private @Nullable Range firstToReach(long word, Heap heap) {
    int low = 0;
    int high = ranges.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (endsBefore(ranges[middle], word, heap)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < ranges.length ? ranges[low] : null;
  }

  private boolean startsAfter(Range range, long word, Heap heap) {
    Value low = range.low();
    return low != null
        && order.compare(low.word(), low.heap(), word, heap) >= (range.holdsLow() ? 1 : 0);
  }

  private boolean endsBefore(Range range, long word, Heap heap) {
    Value high = range.high();
    return high != null
        && order.compare(word, heap, high.word(), high.heap()) >= (range.holdsHigh() ? 1 : 0);
  }
}
