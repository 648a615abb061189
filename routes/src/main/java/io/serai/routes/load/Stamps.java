package io.serai.routes.load;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.column.Hashes;
import io.serai.core.memory.LongMap;
import io.serai.core.table.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The origins and times of rows that an input replaces, by the hash of their values. A row that
 * comes again takes its old ones, and so is no change. A clash of hashes can only swap these.
 */
final class Stamps {
  private final Layout layout;
  private final int[] values;
  private final List<Stamp> stamps = new ArrayList<>();
  private final Map<Stamp, Integer> numbers = new HashMap<>();

  /** A stamp's number plus one, and its copies. Equal rows with other stamps follow at hash + 1. */
  private final LongMap byHash = new LongMap(0);

  Stamps(Layout layout) {
    this.layout = layout;
    this.values =
        layout.positions(layout.columnIds().stream().filter(it -> it < Target.ORIGIN).toList());
  }

  void remember(Batch rows, int row) {
    Stamp stamp = Stamp.of(rows, layout, row);
    if (numbers.putIfAbsent(stamp, stamps.size()) == null) {
      stamps.add(stamp);
    }
    long number = requireNonNull(numbers.get(stamp)) + 1L;
    long hash = Hashes.ofRow(rows.columns(values), row);
    while (byHash.get(hash) != 0 && byHash.get(hash) >>> 32 != number) {
      hash++;
    }
    byHash.put(hash, (byHash.get(hash) | number << 32) + rows.weight(row));
  }

  /** Null if there is no stamp to take. */
  long @Nullable [] hashes(Batch rows) {
    if (stamps.isEmpty()) {
      return null;
    }
    long[] hashes = new long[rows.size()];
    Hashes.ofRows(rows.columns(values), rows.size(), hashes);
    return hashes;
  }

  @Nullable Stamp take(long hash) {
    for (long at = hash, entry; (entry = byHash.get(at)) != 0; at++) {
      if ((int) entry > 0) {
        byHash.put(at, entry - 1);
        return stamps.get((int) (entry >>> 32) - 1);
      }
    }
    return null;
  }
}
