package io.serai.maintenance.star;

import com.google.common.primitives.Ints;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.value.Ordering;
import io.serai.maintenance.state.KeyTable;
import io.serai.maintenance.state.StateStore;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sorts rows in memory by some columns, with NULL last. Those of a layout have few values, so it
 * ranks the values of each, and counts the rows into place from the last column to the first.
 */
final class Ranks {
  private final int[] order;
  private final StateStore state;

  Ranks(List<Integer> order, StateStore state) {
    this.order = Ints.toArray(order);
    this.state = state;
  }

  /** The columns that are sorted by. */
  Batch keys(Batch rows) {
    return rows.select(order);
  }

  /** The numbers of the rows in their order. Equal ones keep theirs. */
  int[] sort(Batch batch) {
    int[] rows = IntStream.range(0, batch.size()).toArray();
    for (int key = order.length - 1; key >= 0; key--) {
      rows = byRank(rows, ranksOf(batch.column(order[key]), batch.size()));
    }
    return rows;
  }

  /** Compares a row of some {@link #keys} with a row of others. */
  static int compare(Batch a, int rowA, Batch b, int rowB) {
    int sign = 0;
    for (int key = 0; key < a.width() && sign == 0; key++) {
      Column column = a.column(key);
      sign = compare(Ordering.of(column.type()), column, rowA, b.column(key), rowB);
    }
    return sign;
  }

  private static int compare(Ordering ordering, Column a, int rowA, Column b, int rowB) {
    return a.isNull(rowA) || b.isNull(rowB)
        ? Boolean.compare(a.isNull(rowA), b.isNull(rowB))
        : ordering.compare(a.word(rowA), a.heap(), b.word(rowB), b.heap());
  }

  private int[] ranksOf(Column column, int count) {
    int[] ids = new int[count];
    int[] samples;
    try (StateStore memory = state.child()) {
      KeyTable values = memory.keyTable(List.of(column.type()), 0);
      values.findOrAdd(new Column[] {column}, count, ids);
      samples = new int[values.size()];
    }
    for (int row = 0; row < count; row++) {
      samples[ids[row] - 1] = row;
    }
    Ordering ordering = Ordering.of(column.type());
    IntComparator byValue = (a, b) -> compare(ordering, column, a, column, b);
    IntArrays.mergeSort(samples, byValue);
    int[] rankOfId = new int[samples.length + 1];
    for (int i = 1, rank = 0; i < samples.length; i++) {
      rank += byValue.compare(samples[i - 1], samples[i]) == 0 ? 0 : 1;
      rankOfId[ids[samples[i]]] = rank;
    }
    Arrays.setAll(ids, row -> rankOfId[ids[row]]);
    return ids;
  }

  private static int[] byRank(int[] rows, int[] ranks) {
    int[] starts = new int[Arrays.stream(ranks).max().orElse(0) + 2];
    for (int rank : ranks) {
      starts[rank + 1]++;
    }
    for (int rank = 1; rank < starts.length; rank++) {
      starts[rank] += starts[rank - 1];
    }
    int[] sorted = new int[rows.length];
    for (int row : rows) {
      sorted[starts[ranks[row]]++] = row;
    }
    return sorted;
  }
}
