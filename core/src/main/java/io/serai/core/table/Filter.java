package io.serai.core.table;

import io.serai.core.column.Column;
import io.serai.core.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values that one column holds in every row that a reader wants. */
public sealed interface Filter {
  int columnId();

  /** Whether NULL is one of them. */
  boolean nulls();

  /**
   * The values in any of some ranges.
   *
   * @param ranges in the column's order, and none overlapping another
   */
  record Ranges(int columnId, List<Range> ranges, boolean nulls) implements Filter {
    public Ranges {
      ranges = List.copyOf(ranges);
    }
  }

  /**
   * The values whose words a set may hold, in a column that is ordered by its words. A scan without
   * a seek sends either all the stored rows that have one value, or none.
   */
  record Keys(int columnId, WordSet words, boolean nulls) implements Filter {
    /** The values that occur in a column, whose type must be ordered by its words too. */
    public static Keys of(int columnId, Column values) {
      long[] words = values.words();
      if (!values.hasNulls()) {
        return new Keys(columnId, new WordSet(words, values.size()), false);
      }
      long[] given =
          IntStream.range(0, values.size())
              .filter(row -> !values.isNull(row))
              .mapToLong(row -> words[row])
              .toArray();
      return new Keys(columnId, new WordSet(given, given.length), given.length < values.size());
    }
  }

  /** It is open at an end that is null. */
  record Range(@Nullable Value low, boolean holdsLow, @Nullable Value high, boolean holdsHigh) {}
}
