package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.warehouse.transaction.TableWrites;
import java.util.List;

/** INSERT. */
final class Insert extends RowChange {
  Insert() {
    super("INSERT");
  }

  @Override
  void write(List<Batch> found, TableWrites writes) {
    found.forEach(writes::insert);
  }
}
