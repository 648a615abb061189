package io.serai.maintenance.window;

import io.serai.maintenance.state.LongList;
import io.serai.maintenance.state.OrderedRows;
import io.serai.maintenance.state.StateStore;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/**
 * Where in one partition a step has added and removed rows.
 *
 * <p>A row that takes the very place of a peer is an update. Only the functions that read one of
 * the columns in which the two differ can see it.
 */
final class Edits {
  /** Stands, among the bits for columns, for a change of more than their values. */
  private static final long MOVED = 1L << 63;

  private final OrderedRows rows;
  private final int width;
  private final Gap gap = new Gap();
  private final LongList starts;
  private final LongList ends;
  private final LongList gains;
  private final LongList differences;
  private final LongList sorted;
  private int count;

  Edits(OrderedRows rows, int width, StateStore state) {
    this.rows = rows;
    this.width = width;
    this.starts = state.longList();
    this.ends = state.longList();
    this.gains = state.longList();
    this.differences = state.longList();
    this.sorted = state.longList();
  }

  /** The bits by which {@link #forEachGap} knows what a function reads. */
  static long bitsOf(List<Integer> columns) {
    long bits = MOVED;
    for (int column : columns) {
      bits |= bit(column);
    }
    return bits;
  }

  /**
   * Takes note of the nodes whose weights have changed, while those that have none left are there.
   *
   * @param before gives a node's weight before the step
   */
  void locate(LongList nodes, IntToLongFunction before) {
    clear();
    count = nodes.size();
    for (int i = 0; i < count; i++) {
      sorted.add((long) rows.index(nodes.getId(i)) << Integer.SIZE | nodes.getId(i));
    }
    sorted.sort();
    gap.growth = 0;
    for (int i = 0; i < count; i++) {
      int node = sorted.getId(i);
      starts.add(rows.rank(node));
      ends.add(starts.get(i) + rows.weight(node));
      gains.add(rows.weight(node) - before.applyAsLong(node));
      gap.growth += gains.get(i);
      differences.add(MOVED);
      if (i > 0 && isUpdate(i - 1, i)) {
        differences.set(i, difference(sorted.getId(i - 1), node));
        differences.set(i - 1, differences.get(i));
      }
    }
  }

  void clear() {
    starts.clear();
    ends.clear();
    gains.clear();
    differences.clear();
    sorted.clear();
    count = 0;
  }

  /** Marks the rows that have come. */
  void markEdited(Marks marks) {
    for (int i = 0; i < count; i++) {
      marks.mark(starts.get(i), ends.get(i));
    }
  }

  /** Hands over each gap, unless a function that reads these columns can see no change at all. */
  void forEachGap(long read, long size, Consumer<Gap> action) {
    gap.shift = 0;
    gap.changeBefore = Gap.NO_CHANGE;
    int next = 0;
    for (int i = 0; i <= count; i++) {
      while (next < count && (next < i || (differences.get(next) & read) == 0)) {
        next++;
      }
      gap.from = i == 0 ? 0 : ends.get(i - 1);
      gap.to = i == count ? size : starts.get(i);
      gap.changeAfter = next == count ? Gap.NO_CHANGE : starts.get(next);
      if (gap.from < gap.to && (gap.followsChange() || gap.precedesChange())) {
        action.accept(gap);
      }
      if (i < count) {
        gap.shift += gains.get(i);
        gap.changeBefore = next == i ? ends.get(i) : gap.changeBefore;
      }
    }
  }

  private boolean isUpdate(int first, int second) {
    return differences.get(first) == MOVED
        && ends.get(first) == starts.get(second)
        && gains.get(first) == -gains.get(second)
        && rows.order().compareKeys(sorted.getId(first), sorted.getId(second)) == 0;
  }

  private long difference(int a, int b) {
    long bits = 0;
    for (int column = 0; column < width; column++) {
      bits |= rows.records().sameIn(column, a, b) ? 0 : bit(column);
    }
    return bits;
  }

  /** Columns far apart share a bit, which at worst costs some work. */
  private static long bit(int column) {
    return 1L << column % (Long.SIZE - 1);
  }
}
