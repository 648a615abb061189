package io.serai.storage.chunk;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.value.Numerics;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import org.jspecify.annotations.Nullable;

/** The least and greatest of some values, NULL apart. */
public record Extremes(Value min, Value max) {
  private static final int MAX_KEPT_BYTES = 256;

  /** Null if every value is NULL, or of a type whose order is absent or too costly. */
  public static @Nullable Extremes of(Column column) {
    Kind kind = column.type().kind();
    int first = 0;
    while (first < column.size() && column.isNull(first)) {
      first++;
    }
    if (first == column.size()
        || kind == Kind.JSON
        || kind == Kind.JSONB
        || !column.type().members().isEmpty()) {
      return null;
    }
    return kind.isOrderedByWord() ? ofWords(column, first) : ofValues(column, first);
  }

  private static Extremes ofWords(Column column, int first) {
    long[] words = column.words();
    boolean hasNulls = column.hasNulls();
    long min = words[first];
    long max = min;
    for (int row = first + 1; row < column.size(); row++) {
      // A NULL, whose word is 0, counts as the first value.
      long word = hasNulls ? words[row] | (words[first] & -column.nullFlag(row)) : words[row];
      if (word < min) {
        min = word;
      } else if (word > max) {
        max = word;
      }
    }
    return new Extremes(Value.of(column.type(), min), Value.of(column.type(), max));
  }

  private static Extremes ofValues(Column column, int first) {
    boolean bytewise = column.type().kind().isOrderedByBytes();
    boolean numeric = column.type().kind() == Kind.NUMERIC;
    Ordering order = Ordering.of(column.type());
    Heap heap = column.heap();
    long min = column.word(first);
    long max = min;
    long last = min;
    for (int row = first + 1; row < column.size(); row++) {
      long word = column.word(row);
      if (word == last
          || (bytewise && beginsBetween(word, min, max, heap))
          || (numeric && isAlikeAndBetween(word, min, max))
          || column.isNull(row)) {
        continue;
      }
      if (order.compare(word, heap, min, heap) < 0) {
        min = word;
      } else if (order.compare(word, heap, max, heap) > 0) {
        max = word;
      }
      last = word;
    }
    return new Extremes(Value.of(column.type(), min, heap), Value.of(column.type(), max, heap));
  }

  /** Appends the least, then the greatest. */
  public void appendTo(Column column) {
    min.appendTo(column);
    max.appendTo(column);
  }

  /** Whether they are short enough to be worth keeping. */
  boolean isShort() {
    return min.heap().size() + max.heap().size() <= MAX_KEPT_BYTES;
  }

  private static boolean isAlikeAndBetween(long word, long min, long max) {
    return Numerics.alike(word, min) && Numerics.alike(word, max) && min <= word && word <= max;
  }

  private static boolean beginsBetween(long word, long min, long max, Heap heap) {
    long prefix = Words.prefix(word, heap);
    return Long.compareUnsigned(Words.prefix(min, heap), prefix) < 0
        && Long.compareUnsigned(prefix, Words.prefix(max, heap)) < 0;
  }
}
