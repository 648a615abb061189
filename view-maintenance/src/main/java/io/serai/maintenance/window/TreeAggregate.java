package io.serai.maintenance.window;

import static io.serai.maintenance.state.Records.NONE;

import io.serai.core.column.Column;
import io.serai.maintenance.aggregate.Partial;
import io.serai.maintenance.state.OrderedRows;
import java.util.List;

/**
 * An aggregate that takes its rows in any order. Each node holds the partial result of its subtree,
 * so any frame is made of logarithmically many.
 */
final class TreeAggregate implements FrameFunction {
  private static final int NO_ARGUMENT = -1;

  private final Partial partial;
  private final int gate;
  private final Cursor cursor;
  private final OrderedRows rows;

  /** A row that is in no partition, and holds the partial result of {@link #held}. */
  private final int total;

  private final Runs held = new Runs();

  TreeAggregate(Partial partial, List<Integer> arguments, Cursor cursor) {
    this.partial = partial;
    this.gate = arguments.isEmpty() ? NO_ARGUMENT : arguments.get(0);
    this.cursor = cursor;
    this.rows = cursor.rows();
    this.total = rows.addSpare();
  }

  /** Works out a node's partial result from those of its children. */
  void summarize(int node) {
    partial.clear(node);
    addRow(node, node, rows.weight(node));
    if (rows.left(node) != NONE) {
      partial.addAll(node, rows.left(node));
    }
    if (rows.right(node) != NONE) {
      partial.addAll(node, rows.right(node));
    }
  }

  /** The node is about to be removed. */
  void forget(int node) {
    partial.clear(node);
  }

  @Override
  public void open() {
    partial.clear(total);
    held.clear();
  }

  @Override
  public void appendResult(Runs frame, Column out) {
    if (!extendsHeld(frame)) {
      open();
    }
    int root = rows.root(cursor.partition());
    for (int run = 0; run < Runs.COUNT; run++) {
      long from = Math.max(frame.start(run), held.end(run));
      long to = frame.end(run);
      if (from == cursor.position() && to == cursor.end()) {
        addRow(total, cursor.node(), to - from);
      } else if (from < to) {
        add(root, from, to);
      }
    }
    held.set(frame);
    partial.appendResult(total, out);
  }

  @Override
  public boolean settles() {
    return partial.isExact();
  }

  /** As from one row to the next under a running total. */
  private boolean extendsHeld(Runs frame) {
    for (int run = 0; run < Runs.COUNT; run++) {
      if (frame.start(run) != held.start(run) || frame.end(run) < held.end(run)) {
        return false;
      }
    }
    return true;
  }

  /** Adds some positions of a subtree, counted from its first row, to the total. */
  private void add(int node, long from, long to) {
    long size = rows.subtreeWeight(node);
    if (Math.max(0, from) >= Math.min(size, to)) {
      return;
    }
    if (from <= 0 && to >= size) {
      partial.addAll(total, node);
      return;
    }
    long start = rows.subtreeWeight(rows.left(node));
    long end = start + rows.weight(node);
    if (from < start) {
      add(rows.left(node), from, to);
    }
    addRow(total, node, Math.min(to, end) - Math.max(from, start));
    if (to > end) {
      add(rows.right(node), from - end, to - end);
    }
  }

  private void addRow(int id, int node, long copies) {
    if (copies > 0 && (gate == NO_ARGUMENT || !rows.records().isNull(node, gate))) {
      partial.addRow(id, node, copies);
    }
  }
}
