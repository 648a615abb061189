package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.warehouse.transaction.TableWrites;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** UPDATE. All old keys go before any new one comes, so keys may change places. */
final class Update extends RowChange {
  Update() {
    super("UPDATE");
  }

  @Override
  void write(FoundRows found, TableWrites writes) {
    List<Batch> moved = new ArrayList<>();
    found.drain(
        pairs -> {
          Batch old = half(pairs, 0);
          Batch rows = half(pairs, pairs.width() / 2);
          if (!writes.replaceInPlace(old, rows)) {
            writes.deleteFound(old);
            moved.add(rows);
          }
        });
    moved.forEach(writes::insert);
  }

  private static Batch half(Batch pairs, int from) {
    return pairs.select(IntStream.range(from, from + pairs.width() / 2).toArray());
  }
}
