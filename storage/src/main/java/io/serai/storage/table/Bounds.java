package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.core.error.SeraiException;
import io.serai.core.table.Selection;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Modifiers;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Extremes;
import io.serai.storage.chunk.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a selection's bounds let a scan skip. A bound that cannot be used is ignored. */
final class Bounds {
  private final Shape shape;
  private final List<Range> ranges = new ArrayList<>();

  private record Range(int position, Ordering order, @Nullable Value low, @Nullable Value high) {
    boolean misses(Extremes extremes) {
      return (low != null && compare(extremes.max(), low) < 0)
          || (high != null && compare(extremes.min(), high) > 0);
    }

    @Nullable Value onlyValue() {
      return low != null && high != null && compare(low, high) == 0 ? low : null;
    }

    private int compare(Value a, Value b) {
      return order.compare(a.word(), a.heap(), b.word(), b.heap());
    }
  }

  Bounds(Shape shape, List<Selection.Bound> bounds) {
    this.shape = shape;
    for (Selection.Bound bound : bounds) {
      int position = shape.layout().columnIds().indexOf(bound.columnId());
      if (position < 0) {
        continue;
      }
      Type type = shape.types().get(position);
      if (type.hasOrder() && suits(type, bound.low()) && suits(type, bound.high())) {
        ranges.add(new Range(position, Ordering.of(type), bound.low(), bound.high()));
      }
    }
  }

  boolean mayHoldRows(Chunk chunk) {
    for (Range range : ranges) {
      Extremes extremes = chunk.extremes(range.position);
      if (extremes != null && range.misses(extremes)) {
        return false;
      }
    }
    return true;
  }

  /** The one key that the bounds allow, as a column for each part; or null. */
  Column @Nullable [] wholeKey() {
    if (shape.isBag() || ranges.size() < shape.key().length) {
      return null;
    }
    Column[] key = new Column[shape.key().length];
    for (int i = 0; i < key.length; i++) {
      Value value = onlyValue(shape.key()[i]);
      key[i] = new Column(shape.types().get(shape.key()[i]), 1);
      if (value == null || !appendAsStored(value, key[i])) {
        return null;
      }
    }
    return key;
  }

  private @Nullable Value onlyValue(int position) {
    for (Range range : ranges) {
      if (range.position == position && range.onlyValue() != null) {
        return range.onlyValue();
      }
    }
    return null;
  }

  /**
   * The index compares representations, and equal values may differ in those, as 1.0 and 1.00 do.
   * Appends the one that the column's type would store, or returns false if there could be several.
   */
  private static boolean appendAsStored(Value value, Column key) {
    Type type = key.type();
    if (!type.withoutModifiers().hasOneForm()) {
      return type.hasOneForm() && !type.isArray() && appendFitted(value, key);
    }
    value.appendTo(key);
    return true;
  }

  private static boolean appendFitted(Value value, Column key) {
    try {
      key.append(Modifiers.apply(key.type(), value.word(), value.heap(), key.heap(), true));
      return true;
    } catch (SeraiException doesNotFit) {
      return false;
    }
  }

  /** Whether the end of a bound is written in words that the column's order can compare. */
  private static boolean suits(Type column, @Nullable Value end) {
    if (end == null) {
      return true;
    }
    Kind kind = end.type().kind();
    return !end.isNull()
        && (kind == column.kind()
            || (kind.isInteger() && column.kind().isInteger())
            || (kind.isText() && column.kind().isText()));
  }
}
