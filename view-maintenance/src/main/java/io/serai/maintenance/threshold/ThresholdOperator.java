package io.serai.maintenance.threshold;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.plan.Threshold;
import java.util.Arrays;
import java.util.List;

/**
 * Marks the rows of each partition by its bound b. With M(R, b) for the rows and their marks,
 *
 * <pre>ΔM = M(ΔR, b) + M(R′, b′) − M(R′, b)</pre>
 *
 * where the last two terms differ only in the rows whose keys lie between b and b′.
 *
 * <p>State: each partition's bound, and its rows in the order of their keys. Work: logarithmic for
 * a changed row, and for a move of a bound the rows that it passes.
 */
public final class ThresholdOperator implements Operator {
  private static final int ROWS_INPUT = 0;

  // A partition's slots. Within a step it may have several bounds, of which one remains.
  private static final int ROWS = 0;
  private static final int BOUNDS = 1;
  private static final int MARKED_BY = 2;
  private static final int IS_MOVING = 3;
  private static final int SLOTS = 4;

  private final Threshold plan;
  private final OperatorContext context;
  private final KeyTable partitions;
  private final Records slots;
  private final OrderedRows rows;
  private final OrderedRows bounds;
  private final LongList moving;
  private final Column[] partitionKey;
  private final Column[] bound;
  private final int[] boundNode = new int[1];
  private int[] ids = new int[Batch.TARGET_ROWS];

  // The rows that are about to be sent.
  private final Batch out;
  private final Column marks;
  private final int[] nodes = new int[Batch.TARGET_ROWS];
  private final int[] signs = new int[Batch.TARGET_ROWS];

  public ThresholdOperator(Threshold plan, OperatorContext context) {
    this.plan = plan;
    this.context = context;
    this.moving = context.state().longList();
    int width = plan.partition().size();
    List<Type> types = plan.bound().types();
    this.partitions = context.state().keyTable(types.subList(0, width), SLOTS);
    this.slots = partitions.records();
    // The rows beyond the bound come last.
    List<SortKey> order = List.of(new SortKey(plan.key(), plan.isBelow(), true));
    this.rows = new OrderedRows(context.state(), plan.rows().types(), order, 0, slots, ROWS);
    this.bounds =
        new OrderedRows(context.state(), List.of(types.get(width)), List.of(), 0, slots, BOUNDS);
    this.partitionKey = new Column[width];
    this.bound = new Column[] {new Column(types.get(width))};
    this.out = Batch.of(plan.types());
    this.marks = out.column(out.width() - 1);
  }

  @Override
  public void accept(int input, Batch changes) {
    for (int i = 0; i < partitionKey.length; i++) {
      partitionKey[i] = changes.column(input == ROWS_INPUT ? plan.partition().get(i) : i);
    }
    if (ids.length < changes.size()) {
      ids = new int[changes.size()];
    }
    partitions.findOrAdd(partitionKey, changes.size(), ids);
    if (input == ROWS_INPUT) {
      acceptRows(changes);
      return;
    }
    Column[] values = {changes.column(partitionKey.length)};
    for (int row = 0; row < changes.size(); row++) {
      bounds.addAndKeep(ids[row], values, row, changes.weight(row));
      touch(ids[row]);
    }
  }

  @Override
  public void finish() {
    marks.clear();
    for (int i = 0; i < moving.size(); i++) {
      move(moving.getId(i));
    }
    flush();
    moving.clear();
  }

  private void acceptRows(Batch changes) {
    marks.clear();
    boolean areShown = true;
    for (int row = 0; row < changes.size(); row++) {
      int partition = ids[row];
      int node = rows.addAndKeep(partition, changes.columns(), row, changes.weight(row));
      int by = (int) slots.slot(partition, MARKED_BY);
      areShown = showsRows(by);
      appendMark(node, load(by));
      if (rows.weight(node) == 0) {
        rows.remove(partition, node);
      }
      if (rows.root(partition) == NONE) {
        touch(partition);
      }
    }
    if (areShown) {
      Column[] columns = Arrays.copyOf(changes.columns(), out.width());
      columns[changes.width()] = marks;
      context.output().accept(new Batch(columns, changes.weights(), changes.size()));
    }
  }

  private void touch(int partition) {
    if (slots.slot(partition, IS_MOVING) == 0) {
      slots.setSlot(partition, IS_MOVING, 1);
      moving.add(partition);
    }
  }

  /** Marks a partition's rows by its new bound, and forgets what is no longer there. */
  private void move(int partition) {
    int before = (int) slots.slot(partition, MARKED_BY);
    int after = NONE;
    for (int node = bounds.first(partition); node != NONE; node = bounds.next(node)) {
      after = bounds.weight(node) > 0 ? node : after;
    }
    if (before != after) {
      remark(partition, before, after);
    }
    while (bounds.size(partition) > (after == NONE ? 0 : 1)) {
      int first = bounds.first(partition);
      bounds.remove(partition, first == after ? bounds.last(partition) : first);
    }
    slots.setSlot(partition, MARKED_BY, after);
    slots.setSlot(partition, IS_MOVING, 0);
    if (after == NONE && rows.root(partition) == NONE) {
      partitions.remove(partition);
    }
  }

  private void remark(int partition, int before, int after) {
    int from = rows.first(partition);
    int to = NONE;
    if (isPartitioned() || (hasValue(before) && hasValue(after))) {
      int was = firstBeyond(partition, before);
      int is = firstBeyond(partition, after);
      boolean movesOn = is == NONE || (was != NONE && rows.index(was) < rows.index(is));
      from = movesOn ? was : is;
      to = movesOn ? is : was;
    }
    send(from, to, before, -1);
    send(from, to, after, 1);
  }

  private int firstBeyond(int partition, int by) {
    return load(by) ? rows.seek(partition, bound, 0, plan.inclusive()) : NONE;
  }

  private void send(int from, int to, int by, int sign) {
    boolean isKnown = load(by);
    int limit = rows.records().batchRows();
    for (int node = from; node != to && showsRows(by); node = rows.next(node)) {
      nodes[marks.size()] = node;
      signs[marks.size()] = sign;
      appendMark(node, isKnown);
      if (marks.size() >= limit) {
        flush();
      }
    }
  }

  private void flush() {
    int count = marks.size();
    if (count > 0) {
      long[] weights = rows.records().read(nodes, count, out);
      for (int row = 0; row < count; row++) {
        weights[row] = signs[row] * rows.weight(nodes[row]);
      }
      context.output().accept(out);
      marks.clear();
    }
  }

  /** By the bound that was loaded last. */
  private void appendMark(int node, boolean isKnown) {
    if (isKnown && !rows.records().isNull(node, plan.key())) {
      int order = rows.order().comparePrefix(bound, 0, node);
      marks.append(order < 0 || (order == 0 && plan.inclusive()) ? 1 : 0);
    } else if (isPartitioned()) {
      marks.append(0);
    } else {
      marks.appendNull();
    }
  }

  /** Makes a bound the one to compare with, if it has a value. */
  private boolean load(int by) {
    if (!hasValue(by)) {
      return false;
    }
    boundNode[0] = by;
    bounds.records().read(0, boundNode, 1, bound[0]);
    return true;
  }

  private boolean hasValue(int by) {
    return by != NONE && !bounds.records().isNull(by, 0);
  }

  private boolean showsRows(int by) {
    return by != NONE || isPartitioned();
  }

  private boolean isPartitioned() {
    return partitionKey.length > 0;
  }
}
