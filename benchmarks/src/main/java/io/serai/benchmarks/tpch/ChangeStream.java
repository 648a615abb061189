package io.serai.benchmarks.tpch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The changes that every engine gets: the dimension tables, then each order followed by its line
 * items, then the removal of every tenth order with its line items.
 */
final class ChangeStream {
  /** How many changes make one commit or mini-batch. */
  static final int STEP = 10_000;

  private static final int DELETE_EVERY = 10;

  /**
   * An insert, of weight 1, or a delete, of weight -1 and with the whole old row.
   *
   * @param row its position in the table's {@link TpchData.Cells}
   */
  record Change(Table table, int row, int weight) {}

  private ChangeStream() {}

  /** Sends the changes to the given tables, and leaves out the rest. */
  static void generate(TpchData data, List<Table> tables, Consumer<Change> sink) {
    for (Table table : tables) {
      int rows = table == Table.ORDERS || table == Table.LINEITEM ? 0 : keys(data, table).length;
      for (int row = 0; row < rows; row++) {
        sink.accept(new Change(table, row, 1));
      }
    }
    long[] orders = keys(data, Table.ORDERS);
    long[] lines = keys(data, Table.LINEITEM);
    List<Change> deletes = new ArrayList<>();
    int line = 0;
    for (int order = 0; order < orders.length; order++) {
      List<Change> inserts = new ArrayList<>(List.of(new Change(Table.ORDERS, order, 1)));
      while (line < lines.length && lines[line] == orders[order]) {
        inserts.add(new Change(Table.LINEITEM, line++, 1));
      }
      inserts.removeIf(change -> !tables.contains(change.table()));
      inserts.forEach(sink);
      if ((order + 1) % DELETE_EVERY == 0) {
        inserts.forEach(insert -> deletes.add(new Change(insert.table(), insert.row(), -1)));
      }
    }
    deletes.forEach(sink);
  }

  /** Every table's first column is its key, or the start of it. */
  private static long[] keys(TpchData data, Table table) {
    return data.cells(table.fields().get(0)).words();
  }
}
