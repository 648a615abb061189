package io.serai.maintenance.window;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.sort.Partitions;
import io.serai.maintenance.sort.TouchedRows;
import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.OrderedRows;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.plan.WindowNode;
import java.util.List;

/**
 * The window functions of one PARTITION BY and ORDER BY.
 *
 * <pre>
 * Δω(R) = σ[A](ω(R′)) − σ[A](ω(R))      only the rows A whose results can see the change
 * </pre>
 *
 * <p>State, split by the partition's key: the rows in order, each with its results and with its
 * subtree's partial aggregates. If some function tells the copies of a row apart, each is a node of
 * its own.
 *
 * <p>Work: logarithmic for each changed row, for each row whose result changes, and for each row
 * that has a change within the bounded part of its frame.
 */
public final class WindowOperator implements Operator {
  private static final int RESULT = 0;
  private static final int NEXT_TOUCHED = 1;

  /**
   * If one node in so many has changed, computing all takes less than finding out which need it.
   */
  private static final int DENSE_SHARE = 4;

  private static final int ROWS_PER_CHECK = 1 << 12;

  private final OperatorContext context;
  private final boolean splitsCopies;
  private final boolean countsGroups;
  private final Partitions partitions;
  private final OrderedRows rows;
  private final TouchedRows touched;
  private final Cursor cursor;
  private final Calls calls;
  private final Results results;
  private final Edits edits;
  private final StaleRows stale;
  private final LongList edited;

  /** A copy can only be removed once it is there, so removals wait for the end of the step. */
  private final Consolidation removals;

  private final Batch removed;
  private int work;

  public WindowOperator(WindowNode plan, OperatorContext context) {
    List<Type> types = plan.input().types();
    int slots = NEXT_TOUCHED + 1 + plan.calls().stream().mapToInt(Calls::slots).sum();
    this.context = context;
    this.edited = context.state().longList();
    this.splitsCopies = plan.calls().stream().anyMatch(WindowCall::tellsCopiesApart);
    this.countsGroups = plan.calls().stream().anyMatch(WindowCall::countsGroups);
    this.partitions = new Partitions(plan.partitioning(), types, 1, slots, context);
    this.rows = partitions.rows();
    this.touched = new TouchedRows(partitions, 0, NEXT_TOUCHED);
    this.cursor = new Cursor(partitions);
    this.calls = new Calls(plan, cursor, NEXT_TOUCHED + 1, context);
    this.results = new Results(plan, calls, cursor, RESULT, context);
    this.edits = new Edits(rows, types.size(), context.state());
    this.stale = new StaleRows(plan.calls(), calls, cursor, results, context.state());
    this.removals = new Consolidation(types, context.state(), this::removeCopies);
    this.removed = Batch.of(types);
  }

  @Override
  public void accept(int input, Batch changes) {
    int[] sets = partitions.touch(changes);
    if (countsGroups) {
      partitions.groups().add(sets, changes);
    }
    for (int row = 0; row < changes.size(); row++) {
      long weight = changes.weight(row);
      if (!splitsCopies) {
        touch(sets[row], rows.addLazily(sets[row], changes.columns(), row, weight, false));
      } else if (weight < 0) {
        removed.append(changes, row, weight);
      } else {
        for (long copy = 0; copy < weight; copy++) {
          touch(sets[row], rows.addLazily(sets[row], changes.columns(), row, 1, true));
        }
      }
    }
    if (!removed.isEmpty()) {
      removals.accept(0, removed);
      removed.clear();
    }
  }

  @Override
  public void finish() {
    removals.finish();
    partitions.settle(this::update);
    results.flush();
    edited.clear();
    edits.clear();
    stale.clear();
  }

  private void removeCopies(Batch changes) {
    int[] sets = partitions.touch(changes);
    Column[] columns = changes.columns();
    for (int row = 0; row < changes.size(); row++) {
      int changed = row;
      rows.settle(sets[row]);
      int after = rows.firstWhere(sets[row], at -> rows.order().compare(columns, changed, at) < 0);
      long end = rows.rank(sets[row], after);
      for (long copy = 1; copy <= -changes.weight(row); copy++) {
        int node = rows.select(sets[row], end - copy);
        rows.addWeight(node, -1);
        touch(sets[row], node);
      }
    }
  }

  private void touch(int partition, int node) {
    if (!context.isInsertOnly()) {
      touched.add(partition, node);
    }
    countWork();
  }

  private void update(int partition) {
    rows.settle(partition);
    edited.clear();
    for (int node = touched.take(partition); node != NONE; node = touched.take(partition)) {
      if (rows.weight(node) != results.copies(node)) {
        edited.add(node);
      } else if (rows.weight(node) == 0) {
        remove(partition, node);
      }
    }
    boolean isDense = context.isInsertOnly() || edited.size() > rows.size(partition) / DENSE_SHARE;
    if (!isDense) {
      edits.locate(edited, results::copies);
    }
    for (int i = 0; i < edited.size(); i++) {
      if (rows.weight(edited.getId(i)) == 0) {
        remove(partition, edited.getId(i));
      }
    }
    if (rows.root(partition) != NONE) {
      calls.open(partition);
      if (isDense) {
        update(0, cursor.size());
      } else {
        stale.forEach(edits, this::update);
      }
      calls.close();
    }
  }

  private void update(long from, long to) {
    for (long at = from; at < to && !context.output().isSatisfied(); at = cursor.end()) {
      cursor.moveTo(at);
      results.update();
      countWork();
    }
  }

  private void remove(int partition, int node) {
    results.takeBack(node);
    calls.forget(node);
    rows.remove(partition, node);
  }

  private void countWork() {
    if (++work % ROWS_PER_CHECK == 0) {
      context.checkIn();
    }
  }
}
