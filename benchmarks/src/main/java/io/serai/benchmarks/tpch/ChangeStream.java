package io.serai.benchmarks.tpch;

import io.trino.tpch.LineItem;
import io.trino.tpch.Order;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.Iterator;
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

  /** An insert, of weight 1, or a delete, of weight -1 and with the whole old row. */
  record Change(Table table, TpchEntity row, int weight) {}

  private ChangeStream() {}

  /** Sends the changes to the given tables, and leaves out the rest. */
  static void generate(double scale, List<Table> tables, Consumer<Change> sink) {
    for (Table table : tables) {
      if (table != Table.ORDERS && table != Table.LINEITEM) {
        table.rows(scale).forEach(row -> sink.accept(new Change(table, row, 1)));
      }
    }
    Iterator<LineItem> lines = TpchTable.LINE_ITEM.createGenerator(scale, 1, 1).iterator();
    LineItem line = lines.next();
    List<Change> deletes = new ArrayList<>();
    long orders = 0;
    for (Order order : TpchTable.ORDERS.createGenerator(scale, 1, 1)) {
      List<Change> inserts = new ArrayList<>(List.of(new Change(Table.ORDERS, order, 1)));
      while (line != null && line.getOrderKey() == order.getOrderKey()) {
        inserts.add(new Change(Table.LINEITEM, line, 1));
        line = lines.hasNext() ? lines.next() : null;
      }
      inserts.removeIf(change -> !tables.contains(change.table()));
      inserts.forEach(sink);
      if (++orders % DELETE_EVERY == 0) {
        inserts.forEach(insert -> deletes.add(new Change(insert.table(), insert.row(), -1)));
      }
    }
    deletes.forEach(sink);
  }
}
