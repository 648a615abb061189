package io.serai.maintenance.sort;

import static io.serai.maintenance.sort.SortedRuns.WEIGHT;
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
import it.unimi.dsi.fastutil.ints.IntIterator;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY, for a query that runs once over rows that are only added.
 *
 * <p>State: the rows or, under a LIMIT, at most about twice as many as can be sent. Work: n log n,
 * but only one comparison for each row that sorts after those. Many rows are sorted a run at a
 * time, and the runs are merged.
 */
public final class SortOperator implements Operator {
  /** Few enough that the rows of a run stay in the processor's cache. */
  private static final int RUN_ROWS = 1 << 16;

  /** Up to this LIMIT there are no runs, since rows are dropped as they come. */
  private static final int MAX_TOP_ROWS = 1 << 20;

  private final PlanNode.Sort plan;

  private final OperatorContext context;
  private final Slice slice;
  private final long wanted;
  private final Records records;
  private final RowOrder order;
  private final Batch out;
  private final IntArrayList kept = new IntArrayList();

  /** The last row that can still be sent, once there are enough. */
  private int cutoff = NONE;

  private @Nullable SortedRuns runs;

  public static Operator of(PlanNode.Sort plan, OperatorContext context) {
    return plan.keys().isEmpty()
        ? new Slice(plan, context.output())
        : new SortOperator(plan, context);
  }

  private SortOperator(PlanNode.Sort plan, OperatorContext context) {
    this.plan = plan;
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
    if (wanted > MAX_TOP_ROWS && kept.size() >= RUN_ROWS) {
      writeRun();
    } else if (kept.size() / 2 > wanted && wanted > 0) {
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
    if (runs == null) {
      send(records, sortedIds(), rows -> slice.accept(0, rows));
    } else {
      writeRun();
      send(runs.records(), runs.merged(), rows -> slice.accept(0, rows));
    }
  }

  @Override
  public boolean isSatisfied() {
    return slice.isSatisfied();
  }

  private void writeRun() {
    if (runs == null) {
      runs = new SortedRuns(plan, context.state());
    }
    send(records, sortedIds(), runs::add);
    runs.endRun();
    // Freed from the last, the ids are used again from the first.
    for (int id = kept.size(); id > NONE; id--) {
      records.free(id);
    }
    kept.clear();
  }

  private IntSupplier sortedIds() {
    sort();
    IntIterator ids = kept.iterator();
    return () -> ids.hasNext() ? ids.nextInt() : NONE;
  }

  private void send(Records from, IntSupplier sorted, Consumer<Batch> to) {
    int[] ids = new int[Math.min(from.idLimit(), from.batchRows())];
    for (int next = sorted.getAsInt(); next != NONE && !isSatisfied(); ) {
      int count = 0;
      for (; next != NONE && count < ids.length; next = sorted.getAsInt()) {
        ids[count++] = next;
      }
      long[] weights = from.read(ids, count, out);
      for (int i = 0; i < count; i++) {
        weights[i] = from.slot(ids[i], WEIGHT);
      }
      context.checkIn();
      to.accept(out);
    }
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
