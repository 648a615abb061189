package io.serai.maintenance.sort;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.Backlog;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.Records;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.TopNNode;

/**
 * LIMIT and OFFSET in a view, WITH TIES, DISTINCT ON, and top-N per group.
 *
 * <pre>
 * Δtop(R) = top(R′ ⋉ ΔR) − top(R ⋉ ΔR)      only the partitions that the change touches
 * </pre>
 *
 * <p>State, split by the partition's key: all rows in order or, if none can be taken back, those up
 * to the end of the cut. Work: logarithmic for each changed row, plus the rows that cross an end of
 * the cut.
 *
 * <p>Most rows never get near the cut. Once a partition has enough rows, the one at the end of the
 * cut is its <i>fence</i>, and changes that sort after it wait in a {@link Backlog}. The fence only
 * moves forwards. A removal before it takes it down, and then the backlog is put in order.
 */
public final class TopNOperator implements Operator {
  /** A partition's first and last node of which the output holds a copy. */
  private static final int FIRST_SENT = 0;

  private static final int LAST_SENT = 1;

  /** Its fence, if it has one; then no weight in its tree is negative. */
  private static final int FENCE = 2;

  private static final int BACKLOG = 3;

  /** 1 while the step has changed nothing in its tree. */
  private static final int IS_QUIET = 4;

  /** No fence can stand for the rest of the step, in which weights may be negative. */
  private static final int UNSETTLED = -1;

  /** A node's copies in the output. */
  private static final int SENT = 0;

  private final Cut cut;
  private final int width;
  private final boolean dropsLateRows;
  private final Partitions partitions;
  private final OrderedRows rows;
  private final Records nodes;
  private final RowSender out;
  private final Backlog backlog;
  private final Batch overdue;

  /** The changed nodes that lie within the cut as it was. */
  private final TouchedRows touched;

  /** The positions that the partition at hand keeps. */
  private long start;

  private long end;

  public TopNOperator(TopNNode plan, OperatorContext context) {
    this.cut = plan.cut();
    this.width = plan.types().size();
    this.dropsLateRows = context.isInsertOnly() && cut.unit() != Cut.Unit.PEER_GROUPS;
    this.partitions =
        new Partitions(plan.partitioning(), plan.types(), IS_QUIET + 2, SENT + 2, context);
    this.rows = partitions.rows();
    this.nodes = rows.records();
    this.touched = new TouchedRows(partitions, IS_QUIET + 1, SENT + 1);
    this.backlog = new Backlog(context.state(), plan.types(), nodes, partitions.records(), BACKLOG);
    this.overdue = Batch.of(plan.types());
    this.out = new RowSender(plan.types(), context.output());
  }

  @Override
  public void accept(int input, Batch changes) {
    int[] sets = partitions.touch(changes);
    partitions.prefetch(FIRST_SENT, sets, changes.size());
    partitions.prefetch(LAST_SENT, sets, changes.size());
    if (cut.unit() == Cut.Unit.PEER_GROUPS) {
      partitions.groups().add(sets, changes);
    }
    // Rows often come in the order of the key, as by time. Those at the better end go first, so
    // that the others find a fence.
    int last = changes.size() - 1;
    boolean isReversed = last > 0 && rows.order().compareKeysWithin(changes.columns(), last, 0) < 0;
    for (int i = 0; i <= last; i++) {
      int row = isReversed ? last - i : i;
      if (dropsLateRows) {
        addUnlessLate(sets[row], changes.columns(), row, changes.weight(row));
      } else {
        addOrDefer(sets[row], changes.columns(), row, changes.weight(row));
      }
    }
  }

  @Override
  public void finish() {
    partitions.settle(this::update);
    out.flush();
  }

  private void addOrDefer(int set, Column[] columns, int row, long weight) {
    int fence = marked(set, FENCE);
    if (fence > NONE
        && rows.order().compareKeys(columns, row, fence) > 0
        && backlog.offer(set, columns, row, weight)) {
      if (backlog.isFull(set)) {
        catchUp(set);
      }
      return;
    }
    if (weight < 0) {
      catchUp(set);
    }
    add(set, columns, row, weight);
    if (marked(set, FENCE) != UNSETTLED) {
      placeFence(set);
    }
  }

  private void placeFence(int set) {
    boolean isFull =
        cut.unit() != Cut.Unit.PEER_GROUPS && cut.end() > 0 && rows.total(set) >= cut.end();
    partitions.records().setSlot(set, FENCE, isFull ? rows.select(set, cut.end() - 1) : NONE);
  }

  /** Takes the fence down, and puts the backlog in order. */
  private void catchUp(int set) {
    partitions.records().setSlot(set, FENCE, UNSETTLED);
    while (!backlog.isEmpty(set)) {
      overdue.clear();
      add(set, overdue.columns(), 0, backlog.take(set, overdue.columns()));
    }
  }

  private void add(int set, Column[] columns, int row, long weight) {
    partitions.records().setSlot(set, IS_QUIET, 0);
    if (wasWithinCut(set, columns, row)) {
      touched.add(set, rows.addAndKeep(set, columns, row, weight));
    } else {
      rows.add(set, columns, row, weight);
    }
  }

  private boolean wasWithinCut(int set, Column[] columns, int row) {
    int first = marked(set, FIRST_SENT);
    return first != NONE
        && rows.order().compare(columns, row, marked(set, LAST_SENT)) <= 0
        && rows.order().compare(columns, row, first) >= 0;
  }

  private void addUnlessLate(int set, Column[] columns, int row, long weight) {
    if (rows.total(set) >= cut.end() && (cut.end() == 0 || isAfter(columns, row, rows.last(set)))) {
      return;
    }
    rows.add(set, columns, row, weight);
    long kept = endOfCut(set);
    while (rows.total(set) - rows.weight(rows.last(set)) >= Math.max(1, kept)) {
      rows.remove(set, rows.last(set));
    }
  }

  private boolean isAfter(Column[] columns, int row, int node) {
    return cut.unit() == Cut.Unit.ROWS
        ? rows.order().compare(columns, row, node) >= 0
        : rows.order().compareKeys(columns, row, node) > 0;
  }

  private long endOfCut(int set) {
    if (cut.end() == cut.offset()) {
      return 0;
    }
    if (cut.unit() == Cut.Unit.PEER_GROUPS) {
      return partitions.groups().start(set, cut.end());
    }
    if (cut.unit() == Cut.Unit.ROWS || cut.end() >= rows.total(set)) {
      return Math.min(cut.end(), rows.total(set));
    }
    int last = rows.select(set, cut.end() - 1);
    return partitions.endOfPeers(set, last, rows.rank(last));
  }

  private void update(int set) {
    if (backlog.isOverdue(set)) {
      catchUp(set);
    }
    if (marked(set, IS_QUIET) == 1) {
      return;
    }
    partitions.records().setSlot(set, IS_QUIET, dropsLateRows ? 0 : 1);
    boolean byGroups = cut.unit() == Cut.Unit.PEER_GROUPS;
    end = endOfCut(set);
    start = Math.min(end, byGroups ? partitions.groups().start(set, cut.offset()) : cut.offset());
    int first = marked(set, FIRST_SENT);
    int last = marked(set, LAST_SENT);
    if (first == NONE) {
      send(set, start, end);
    } else {
      // The nodes strictly between the two were sent whole, unless they have been touched.
      long wholeFrom = rows.rank(first) + rows.weight(first);
      long wholeTo = Math.max(wholeFrom, rows.rank(last));
      send(first, rows.rank(first));
      send(last, rows.rank(last));
      send(set, wholeFrom, Math.min(wholeTo, start));
      send(set, Math.max(wholeFrom, end), wholeTo);
      send(set, start, Math.min(end, wholeFrom));
      send(set, Math.max(start, wholeTo), end);
    }
    for (int node = touched.take(set); node != NONE; node = touched.take(set)) {
      send(node, rows.rank(node));
      if (rows.weight(node) == 0) {
        rows.remove(set, node);
      }
    }
    partitions.records().setSlot(set, FIRST_SENT, start < end ? rows.select(set, start) : NONE);
    partitions.records().setSlot(set, LAST_SENT, start < end ? rows.select(set, end - 1) : NONE);
    if (marked(set, FENCE) == UNSETTLED) {
      placeFence(set);
    }
  }

  /** Brings the output in line for the nodes that hold the given positions. */
  private void send(int set, long from, long to) {
    if (from < to) {
      int node = rows.select(set, from);
      for (long position = rows.rank(node); position < to; node = rows.next(node)) {
        send(node, position);
        position += rows.weight(node);
      }
    }
  }

  private void send(int node, long position) {
    long kept =
        Math.max(0, Math.min(end, position + rows.weight(node)) - Math.max(start, position));
    long more = kept - nodes.slot(node, SENT);
    if (more != 0) {
      nodes.setSlot(node, SENT, kept);
      out.append(nodes, node, 0, width);
      out.endRow(more);
    }
  }

  private int marked(int set, int slot) {
    return (int) partitions.records().slot(set, slot);
  }
}
