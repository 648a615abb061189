package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.warehouse.transaction.TableWrites;
import java.util.List;

/** DELETE. */
final class Delete extends RowChange {
  Delete() {
    super("DELETE");
  }

  @Override
  void write(List<Batch> found, TableWrites writes) {
    found.forEach(writes::deleteFound);
  }
}
