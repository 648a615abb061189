package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts what is wanted of a scan in the terms of its table. */
final class Selections {
  private Selections() {}

  /**
   * The rows within a scan's bounds. Whether a feed sends others is up to it, so they are always
   * left out: an error that one of them raised could not be relied on to go again.
   */
  static Wanted withinBounds(PlanNode.Scan scan) {
    List<Restriction> ranges = new ArrayList<>();
    for (Selection.Bound bound : scan.selection().bounds()) {
      int position = scan.selection().columnIds().indexOf(bound.columnId());
      ranges.add(new Range(position, scan.types().get(position), bound.low(), bound.high()));
    }
    return new Wanted(ranges);
  }

  /** The keys to seek, if there are any. */
  static @Nullable KeySet keys(PlanNode.Scan scan, Wanted wanted) {
    for (Restriction restriction : wanted.restrictions()) {
      if (restriction instanceof KeySet keys
          && keys.positions().stream().allMatch(at -> scan.types().get(at).hasOrder())) {
        return keys;
      }
    }
    return null;
  }

  static List<Range> ranges(Wanted wanted) {
    return wanted.restrictions().stream()
        .filter(Range.class::isInstance)
        .map(Range.class::cast)
        .toList();
  }

  /** Null if no row can have any of the keys. */
  static @Nullable Selection of(
      PlanNode.Scan scan, @Nullable KeySet keys, List<Range> ranges, Workspace space) {
    List<Integer> columnIds = scan.selection().columnIds();
    List<Selection.Bound> bounds = new ArrayList<>(scan.selection().bounds());
    for (Range range : ranges) {
      Type type = scan.types().get(range.position());
      bounds.add(
          new Selection.Bound(
              columnIds.get(range.position()),
              asEnd(range.low(), type),
              asEnd(range.high(), type)));
    }
    if (keys == null) {
      return new Selection(columnIds, bounds);
    }
    Batch prefixes = prefixes(keys, keys.positions().stream().map(scan.types()::get).toList());
    space.state().charge(prefixes.bytes());
    List<IndexKey> index =
        keys.positions().stream().map(columnIds::get).map(IndexKey::ascending).toList();
    return prefixes.isEmpty() && !space.imagines()
        ? null
        : new Selection(columnIds, bounds, new Seek(index, prefixes, null, space::checkIn));
  }

  private static Batch prefixes(KeySet keys, List<Type> types) {
    Batch prefixes = Batch.of(types);
    for (Batch batch : keys.values().rows().batches()) {
      for (int row = 0; row < batch.size(); row++) {
        boolean fits = true;
        for (int i = 0; i < types.size(); i++) {
          fits &= batch.column(i).isNull(row) || fits(batch.column(i).word(row), types.get(i));
        }
        if (fits) {
          prefixes.append(batch, row, 1);
        }
      }
    }
    return prefixes;
  }

  private static @Nullable Value asEnd(@Nullable Value end, Type type) {
    return end == null || !fits(end.word(), type) ? null : Value.of(type, end.word(), end.heap());
  }

  /** Whether a narrow type has a value that came from a wider one. */
  private static boolean fits(long word, Type type) {
    return switch (type.kind()) {
      case SMALLINT -> word == (short) word;
      case INTEGER -> word == (int) word;
      case REAL -> word == Double.doubleToLongBits((float) Double.longBitsToDouble(word));
      default -> true;
    };
  }
}
