package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Shape;
import io.serai.storage.sieve.Sieve;
import java.util.ArrayList;
import java.util.List;

/** Where a selection's bounds lie in an index. A bound that cannot be used is ignored. */
final class Bounds {
  private final List<Range> ranges = new ArrayList<>();

  private record Range(Ordering order, Selection.Bound bound) {
    boolean startsAfter(long word, Heap heap) {
      Value low = bound.low();
      return low != null && isOutside(order.compare(low.word(), low.heap(), word, heap));
    }

    boolean endsBefore(long word, Heap heap) {
      Value high = bound.high();
      return high != null && isOutside(order.compare(word, heap, high.word(), high.heap()));
    }

    private boolean isOutside(int comparison) {
      return comparison > 0 || (comparison == 0 && bound.exclusive());
    }
  }

  Bounds(Shape shape, List<Selection.Bound> bounds) {
    for (Selection.Bound bound : bounds) {
      int position = shape.layout().columnIds().indexOf(bound.columnId());
      if (position < 0) {
        continue;
      }
      Type type = shape.layout().types().get(position);
      if (type.hasOrder() && Sieve.suits(type, bound.low()) && Sieve.suits(type, bound.high())) {
        ranges.add(new Range(Ordering.of(type), bound));
      }
    }
  }

  /** Keeps only the bounds of one column. */
  Bounds narrowedTo(int columnId) {
    ranges.removeIf(range -> range.bound.columnId() != columnId);
    return this;
  }

  boolean isEmpty() {
    return ranges.isEmpty();
  }

  /** Whether a value, not NULL, lies below (−1), within (0) or above (1) its column's bounds. */
  int side(Column column, int row) {
    int side = 0;
    for (int i = 0; i < ranges.size(); i++) {
      if (ranges.get(i).startsAfter(column.word(row), column.heap())) {
        return -1;
      }
      side |= ranges.get(i).endsBefore(column.word(row), column.heap()) ? 1 : 0;
    }
    return side;
  }
}
