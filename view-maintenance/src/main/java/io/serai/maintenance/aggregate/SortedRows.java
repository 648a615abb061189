package io.serai.maintenance.aggregate;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.PlanNode.SortKey;
import java.util.List;
import java.util.stream.Stream;

/** Each group's rows in a call's order. A row comes or goes in logarithmic time. */
final class SortedRows {
  private static final int COPIES_PER_CHECK = 1 << 16;

  /**
   * What is kept. Calls with equal layouts read the same rows.
   *
   * @param gate the input's column that is NULL in the rows to pass over
   * @param columns the input's columns that are stored
   * @param order by positions in {@code columns}
   */
  record Layout(int gate, List<Integer> columns, List<SortKey> order) {
    /** Stores the given ones of a call's arguments, and its sort keys. */
    static Layout of(AggregateCall call, Integer... read) {
      List<Integer> arguments = call.arguments();
      List<Integer> columns =
          Stream.concat(Stream.of(read), call.order().stream().map(SortKey::position))
              .map(arguments::get)
              .distinct()
              .toList();
      List<SortKey> order =
          call.order().stream()
              .map(
                  key ->
                      new SortKey(
                          columns.indexOf(arguments.get(key.position())),
                          key.descending(),
                          key.nullsFirst()))
              .toList();
      return new Layout(arguments.get(0), columns, order);
    }
  }

  /** Takes one copy of a stored row. */
  @FunctionalInterface
  interface Visitor {
    void visit(Records rows, int row);
  }

  private final Layout layout;
  private final int[] columns;
  private final OrderedRows rows;
  private final OperatorContext context;

  SortedRows(Layout layout, List<Type> input, Records groups, int slot, OperatorContext context) {
    this.layout = layout;
    this.columns = layout.columns().stream().mapToInt(Integer::intValue).toArray();
    List<Type> types = layout.columns().stream().map(input::get).toList();
    this.rows = new OrderedRows(context.state(), types, layout.order(), 0, groups, slot);
    this.context = context;
  }

  /** Where a column of the input is stored. The first that the layout reads is at 0. */
  int columnOf(int position) {
    return layout.columns().indexOf(position);
  }

  Records records() {
    return rows.records();
  }

  void add(Grouping groups, Batch batch) {
    Column gate = batch.column(layout.gate());
    Column[] stored = batch.columns(columns);
    for (int row = 0; row < batch.size(); row++) {
      if (!gate.isNull(row)) {
        rows.add(groups.groupOfRow(row), stored, row, batch.weight(row));
      }
    }
  }

  long count(int group) {
    return rows.total(group);
  }

  /** The row at a position, counted from zero. */
  int at(int group, long position) {
    return rows.select(group, position);
  }

  /** Visits each copy of each row in order or, if distinct, the first of each run of ties. */
  void forEach(int group, boolean distinct, Visitor visitor) {
    long visited = 0;
    for (int row = rows.first(group), before = NONE; row != NONE; row = rows.next(row)) {
      boolean isTie = distinct && before != NONE && rows.order().compareKeys(before, row) == 0;
      for (long copies = isTie ? 0 : distinct ? 1 : rows.weight(row); copies > 0; copies--) {
        visitor.visit(rows.records(), row);
        if (++visited % COPIES_PER_CHECK == 0) {
          context.checkIn();
        }
      }
      before = row;
    }
  }
}
