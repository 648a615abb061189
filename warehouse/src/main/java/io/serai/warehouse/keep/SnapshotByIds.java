package io.serai.warehouse.keep;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.RemoteSnapshot;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import java.util.List;

/** A source's snapshot, read by the column ids that a catalog gives its tables. */
record SnapshotByIds(RemoteSnapshot remote, Catalog catalog) implements RemoteSnapshot {

  @Override
  public boolean includes(long transaction) {
    return remote.includes(transaction);
  }

  @Override
  public void read(long number, long table, Selection selection, BatchSink sink) {
    remote.read(number, table, local(selection, unkept(table, catalog)), sink);
  }

  @Override
  public void close() {
    remote.close();
  }

  /** Throws if the table has been dropped, or is copied by now. */
  static MirroredTable unkept(long table, Catalog catalog) {
    MirroredTable found = Unkept.table(table, catalog);
    if (found == null) {
      throw overtaken(
          "a table that was being read at its source has been dropped, or is now copied");
    }
    return found;
  }

  /** The same selection in the source's own numbers for the columns. */
  static Selection local(Selection selection, MirroredTable table) {
    Seek seek = selection.seek();
    return new Selection(
        selection.columnIds().stream().map(id -> number(id, table)).toList(),
        selection.bounds().stream()
            .map(
                it ->
                    new Selection.Bound(
                        number(it.columnId(), table), it.low(), it.high(), it.exclusive()))
            .toList(),
        seek == null
            ? null
            : new Seek(local(seek.index(), table), seek.prefixes(), seek.walk(), seek.checkIn()),
        selection.pattern());
  }

  private static List<IndexKey> local(List<IndexKey> keys, MirroredTable table) {
    return keys.stream()
        .map(it -> new IndexKey(number(it.columnId(), table), it.descending(), it.nullsFirst()))
        .toList();
  }

  private static int number(int columnId, MirroredTable table) {
    return table.columns().stream()
        .filter(column -> column.id() == columnId)
        .findFirst()
        .orElseThrow(
            () -> overtaken("table \"" + table.qualifiedName() + "\" now has other columns"))
        .number();
  }

  private static SeraiException overtaken(String message) {
    return SqlState.SERIALIZATION_FAILURE.error(message).hint("Run the transaction again.");
  }
}
