package io.serai.maintenance.sort;

import static io.serai.maintenance.state.Records.NONE;

import com.google.common.math.LongMath;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.Records;
import io.serai.maintenance.state.RowOrder;
import io.serai.sql.plan.PlanNode;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * ORDER BY, for a query that runs once over rows that are only added.
 *
 * <p>State: the rows or, under a LIMIT, at most about twice as many as can be sent. Work: n log n,
 * but only one comparison for each row that sorts after those.
 */
public final class SortOperator implements Operator {
  private static final int WEIGHT = 0;

  private final OperatorContext context;
  private final Slice slice;
  private final long wanted;
  private final Records records;
  private final RowOrder order;
  private final Batch out;
  private final IntArrayList kept = new IntArrayList();

  /** The last row that can still be sent, once there are enough. */
  private int cutoff = NONE;

  public static Operator of(PlanNode.Sort plan, OperatorContext context) {
    return plan.keys().isEmpty()
        ? new Slice(plan, context.output())
        : new SortOperator(plan, context);
  }

  private SortOperator(PlanNode.Sort plan, OperatorContext context) {
    this.context = context;
    this.slice = new Slice(plan, context.output());
    Long limit = plan.limit();
    this.wanted = limit == null ? Long.MAX_VALUE : LongMath.saturatedAdd(plan.offset(), limit);
    this.records = context.state().records(plan.types(), 1);
    this.order = new RowOrder(plan.keys(), plan.types(), records);
    this.out = Batch.of(plan.types());
  }

  @Override
  public void accept(int input, Batch rows) {
    Column[] columns = rows.columns();
    for (int row = 0; row < rows.size(); row++) {
      if (cutoff == NONE || order.compare(columns, row, cutoff) < 0) {
        int id = records.add(columns, row);
        records.setSlot(id, WEIGHT, rows.weight(row));
        kept.add(id);
      }
    }
    if (kept.size() / 2 > wanted && wanted > 0) {
      sort();
      for (int i = (int) wanted; i < kept.size(); i++) {
        records.free(kept.getInt(i));
      }
      kept.size((int) wanted);
      cutoff = kept.getInt(kept.size() - 1);
    }
  }

  @Override
  public void finish() {
    sort();
    int[] ids = new int[Math.min(kept.size(), records.batchRows())];
    for (int start = 0; start < kept.size() && !isSatisfied(); start += ids.length) {
      int count = Math.min(ids.length, kept.size() - start);
      kept.getElements(start, ids, 0, count);
      long[] weights = records.read(ids, count, out);
      for (int i = 0; i < count; i++) {
        weights[i] = records.slot(ids[i], WEIGHT);
      }
      slice.accept(0, out);
    }
  }

  @Override
  public boolean isSatisfied() {
    return slice.isSatisfied();
  }

  private void sort() {
    int[] comparisons = {0};
    IntArrays.mergeSort(
        kept.elements(),
        0,
        kept.size(),
        (a, b) -> {
          if ((++comparisons[0] & 0xFFFF) == 0) {
            context.checkIn();
          }
          return order.compare(a, b);
        });
  }
}
