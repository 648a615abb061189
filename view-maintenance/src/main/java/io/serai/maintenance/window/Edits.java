package io.serai.maintenance.window;

import io.serai.maintenance.state.OrderedRows;
import it.unimi.dsi.fastutil.longs.LongArrays;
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
  private long[] starts = LongArrays.EMPTY_ARRAY;
  private long[] ends = LongArrays.EMPTY_ARRAY;
  private long[] gains = LongArrays.EMPTY_ARRAY;
  private long[] differences = LongArrays.EMPTY_ARRAY;
  private long[] sorted = LongArrays.EMPTY_ARRAY;
  private int count;

  Edits(OrderedRows rows, int width) {
    this.rows = rows;
    this.width = width;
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
  void locate(int[] nodes, int nodeCount, IntToLongFunction before) {
    count = nodeCount;
    starts = LongArrays.grow(starts, count, 0);
    ends = LongArrays.grow(ends, count, 0);
    gains = LongArrays.grow(gains, count, 0);
    differences = LongArrays.grow(differences, count, 0);
    sorted = LongArrays.grow(sorted, count, 0);
    for (int i = 0; i < count; i++) {
      sorted[i] = (long) rows.index(nodes[i]) << Integer.SIZE | nodes[i];
    }
    LongArrays.unstableSort(sorted, 0, count);
    gap.growth = 0;
    for (int i = 0; i < count; i++) {
      int node = (int) sorted[i];
      starts[i] = rows.rank(node);
      ends[i] = starts[i] + rows.weight(node);
      gains[i] = rows.weight(node) - before.applyAsLong(node);
      gap.growth += gains[i];
      differences[i] = MOVED;
      if (i > 0 && isUpdate(i - 1, i)) {
        differences[i] = difference((int) sorted[i - 1], node);
        differences[i - 1] = differences[i];
      }
    }
  }

  /** Marks the rows that have come. */
  void markEdited(Marks marks) {
    for (int i = 0; i < count; i++) {
      marks.mark(starts[i], ends[i]);
    }
  }

  /** Hands over each gap, unless a function that reads these columns can see no change at all. */
  void forEachGap(long read, long size, Consumer<Gap> action) {
    gap.shift = 0;
    gap.changeBefore = Gap.NO_CHANGE;
    int next = 0;
    for (int i = 0; i <= count; i++) {
      while (next < count && (next < i || (differences[next] & read) == 0)) {
        next++;
      }
      gap.from = i == 0 ? 0 : ends[i - 1];
      gap.to = i == count ? size : starts[i];
      gap.changeAfter = next == count ? Gap.NO_CHANGE : starts[next];
      if (gap.from < gap.to && (gap.followsChange() || gap.precedesChange())) {
        action.accept(gap);
      }
      if (i < count) {
        gap.shift += gains[i];
        gap.changeBefore = next == i ? ends[i] : gap.changeBefore;
      }
    }
  }

  private boolean isUpdate(int first, int second) {
    return differences[first] == MOVED
        && ends[first] == starts[second]
        && gains[first] == -gains[second]
        && rows.order().compareKeys((int) sorted[first], (int) sorted[second]) == 0;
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
