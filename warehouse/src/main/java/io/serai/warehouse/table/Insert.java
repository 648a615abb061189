package io.serai.warehouse.table;

import io.serai.warehouse.transaction.TableWrites;

/** INSERT. */
final class Insert extends RowChange {
  Insert() {
    super("INSERT");
  }

  @Override
  void write(FoundRows found, TableWrites writes) {
    found.drain(writes::insert);
  }
}
