package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.warehouse.transaction.TableWrites;
import java.util.List;
import java.util.stream.IntStream;

/** UPDATE. All old rows go before any new one comes, so keys may change places. */
final class Update extends RowChange {
  Update() {
    super("UPDATE");
  }

  @Override
  void write(List<Batch> found, TableWrites writes) {
    found.forEach(pairs -> writes.deleteFound(half(pairs, 0)));
    found.forEach(pairs -> writes.insert(half(pairs, pairs.width() / 2)));
  }

  private static Batch half(Batch pairs, int from) {
    return pairs.select(IntStream.range(from, from + pairs.width() / 2).toArray());
  }
}
