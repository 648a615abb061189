package io.serai.benchmarks.tpch;

import io.serai.benchmarks.streams.Cells;
import io.serai.benchmarks.streams.Changes;
import io.serai.core.source.SourceTable.Attribute;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * The changes that every engine gets: the dimension tables, then each order followed by its line
 * items, then the removal of every tenth order with its line items.
 */
record ChangeStream(TpchData data) implements Changes {
  private static final int DELETE_EVERY = 10;

  @Override
  public Cells cells(Attribute column) {
    return data.cells(column.name());
  }

  @Override
  public void replay(Consumer<Changes.Change> sink) {
    for (Table table : EnumSet.range(Table.REGION, Table.PARTSUPP)) {
      int rows = keys(table).length;
      for (int row = 0; row < rows; row++) {
        sink.accept(insert(table, row));
      }
    }
    long[] orders = keys(Table.ORDERS);
    long[] lines = keys(Table.LINEITEM);
    List<Changes.Change> deleted = new ArrayList<>();
    int line = 0;
    for (int order = 0; order < orders.length; order++) {
      Consumer<Changes.Change> its =
          (order + 1) % DELETE_EVERY == 0 ? sink.andThen(deleted::add) : sink;
      its.accept(insert(Table.ORDERS, order));
      while (line < lines.length && lines[line] == orders[order]) {
        its.accept(insert(Table.LINEITEM, line++));
      }
    }
    deleted.forEach(
        it -> sink.accept(new Changes.Change(it.table(), it.row(), Changes.Kind.DELETE)));
  }

  private static Changes.Change insert(Table table, int row) {
    return new Changes.Change(table.position(), row, Changes.Kind.INSERT);
  }

  /** Every table's first column is its key, or the start of it. */
  private long[] keys(Table table) {
    return data.cells(table.fields().get(0).name()).words();
  }
}
