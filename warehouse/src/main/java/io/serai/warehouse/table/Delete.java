package io.serai.warehouse.table;

import io.serai.warehouse.transaction.TableWrites;

/** DELETE. */
final class Delete extends RowChange {
  Delete() {
    super("DELETE");
  }

  @Override
  void write(FoundRows found, TableWrites writes) {
    found.drain(writes::deleteFound);
  }
}
