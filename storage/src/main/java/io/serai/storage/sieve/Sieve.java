package io.serai.storage.sieve;

import io.serai.core.table.Filter;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import io.serai.storage.chunk.Zones;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that may pass some filters, and reads no other column for it. Each step is taken
 * for all filters before the next, which costs more: a chunk's extremes, its dictionaries, each
 * zone's extremes, and the rows. A filter that cannot be used is ignored. It serves one thread.
 */
public final class Sieve {
  private static final Comparator<ColumnSieve> STRICTEST_FIRST =
      Comparator.comparingDouble(ColumnSieve::passing);

  private final List<ColumnSieve> columns = new ArrayList<>();

  /** Those that must test the rows of the zone that was last entered. */
  private final List<ColumnSieve> undecided = new ArrayList<>();

  public Sieve(Shape shape, List<Filter> filters) {
    for (Filter filter : filters) {
      int position = shape.layout().columnIds().indexOf(filter.columnId());
      Field field = position < 0 ? null : shape.fields()[position];
      ValueTest test = field == null ? null : ValueTest.of(filter, field.type());
      if (field != null && test != null) {
        columns.add(new ColumnSieve(field, test, filter.nulls()));
      }
    }
  }

  /** Whether the end of a range is written in words that the column's order can compare. */
  public static boolean suits(Type column, @Nullable Value end) {
    if (end == null) {
      return true;
    }
    Kind kind = end.type().kind();
    return !end.isNull()
        && column.hasOrder()
        && (kind == column.kind()
            || (kind.isInteger() && column.kind().isInteger())
            || (kind.isFloat() && column.kind().isFloat())
            || (kind.isText() && column.kind().isText()));
  }

  public boolean isEmpty() {
    return columns.isEmpty();
  }

  /** Turns to a chunk. False if none of its rows passes. */
  public boolean enter(Chunk chunk) {
    for (ColumnSieve column : columns) {
      if (!column.enter(chunk)) {
        return false;
      }
    }
    columns.sort(STRICTEST_FIRST);
    for (ColumnSieve column : columns) {
      if (!column.open(chunk)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Turns to one of the {@link Zones} of that chunk. False if none of its rows passes.
   *
   * @param rows how many of the chunk's rows the reader sees
   */
  public boolean enterZone(Chunk chunk, int rows, int zone) {
    undecided.clear();
    for (ColumnSieve column : columns) {
      Verdict verdict = column.ofZone(chunk, rows, zone);
      if (verdict == Verdict.NONE) {
        return false;
      }
      if (verdict == Verdict.SOME) {
        undecided.add(column);
      }
    }
    return true;
  }

  /** Takes rows that fail out of a rising list of offsets in that zone. Returns how many stay. */
  public int narrow(int[] offsets, int count) {
    int left = count;
    for (int i = 0; i < undecided.size() && left > 0; i++) {
      left = undecided.get(i).narrow(offsets, left);
    }
    return left;
  }
}
