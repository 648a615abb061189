package io.serai.maintenance.threshold;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.value.Value;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.Threshold;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Marks rows by a bound b. With M(R, b) for the rows and their marks,
 *
 * <pre>ΔM = M(ΔR, b) + M(R′, b′) − M(R′, b)</pre>
 *
 * where the last two terms differ only in the rows whose keys lie between b and b′.
 *
 * <p>State: all rows in the order of their keys, in one key group. Work: logarithmic for a changed
 * row, and for a move of the bound the rows that it passes.
 */
public final class ThresholdOperator implements Operator {
  private static final int ROWS_INPUT = 0;

  private final Threshold plan;
  private final OperatorContext context;
  private final OrderedRows rows;
  private final int set;
  private final Batch out;
  private final Column marks;
  private final int[] nodes = new int[Batch.TARGET_ROWS];
  private final Map<Value, Long> bounds = new HashMap<>();

  /** What the rows that were sent are marked by; null if none were. */
  private Column @Nullable [] bound;

  public ThresholdOperator(Threshold plan, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    Records sets = context.state().records(List.of(), 1);
    this.set = sets.add();
    // The rows beyond the bound come last.
    List<SortKey> order = List.of(new SortKey(plan.key(), plan.isBelow(), true));
    this.rows = new OrderedRows(context.state(), plan.rows().types(), order, 0, sets, 0);
    this.out = Batch.of(plan.types());
    this.marks = out.column(out.width() - 1);
  }

  @Override
  public void accept(int input, Batch changes) {
    if (input == ROWS_INPUT) {
      acceptRows(changes);
      return;
    }
    for (int row = 0; row < changes.size(); row++) {
      Value value = Value.of(changes.column(0), row);
      bounds.merge(value, changes.weight(row), (a, b) -> a + b == 0 ? null : a + b);
    }
  }

  @Override
  public void finish() {
    Column[] before = bound;
    Column[] after = bounds.keySet().stream().findAny().map(ThresholdOperator::row).orElse(null);
    bound = after;
    int from = rows.first(set);
    int to = NONE;
    if (before != null && after != null) {
      if (before[0].same(0, after[0], 0)) {
        return;
      }
      if (!before[0].isNull(0) && !after[0].isNull(0)) {
        int was = rows.seek(set, before, 0, plan.inclusive());
        int is = rows.seek(set, after, 0, plan.inclusive());
        boolean movesOn = is == NONE || (was != NONE && rows.index(was) < rows.index(is));
        from = movesOn ? was : is;
        to = movesOn ? is : was;
      }
    }
    if (before != null) {
      send(from, to, before, -1);
    }
    if (after != null) {
      send(from, to, after, 1);
    }
  }

  private void acceptRows(Batch changes) {
    marks.reset(changes.size());
    for (int row = 0; row < changes.size(); row++) {
      int node = rows.addAndKeep(set, changes.columns(), row, changes.weight(row));
      if (bound != null) {
        mark(row, node, bound);
      }
      if (rows.weight(node) == 0) {
        rows.remove(set, node);
      }
    }
    if (bound != null) {
      Column[] columns = new Column[out.width()];
      System.arraycopy(changes.columns(), 0, columns, 0, changes.width());
      columns[changes.width()] = marks;
      context.output().accept(new Batch(columns, changes.weights(), changes.size()));
    }
  }

  private void send(int from, int to, Column[] by, int sign) {
    int limit = rows.records().batchRows();
    int node = from;
    while (node != to) {
      int count = 0;
      for (; node != to && count < limit; node = rows.next(node)) {
        nodes[count++] = node;
      }
      long[] weights = rows.records().read(nodes, count, out);
      marks.reset(count);
      for (int row = 0; row < count; row++) {
        weights[row] = sign * rows.weight(nodes[row]);
        mark(row, nodes[row], by);
      }
      context.output().accept(out);
    }
  }

  private void mark(int row, int node, Column[] by) {
    if (by[0].isNull(0) || rows.records().isNull(node, plan.key())) {
      marks.setNull(row);
    } else {
      int order = rows.order().comparePrefix(by, 0, node);
      marks.words()[row] = order < 0 || (order == 0 && plan.inclusive()) ? 1 : 0;
    }
  }

  private static Column[] row(Value value) {
    Column column = new Column(value.type());
    value.appendTo(column);
    return new Column[] {column};
  }
}
