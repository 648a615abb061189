package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.type.Type;
import io.serai.core.value.Ordering;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The order of an index, over rows that have a column for each of its first keys. */
public final class KeyOrder {
  /** Below this many rows, a radix sort costs more than it saves. */
  private static final int FEW_ROWS = 1024;

  private final IndexKey[] keys;
  private final int[] positions;
  private final Type[] types;
  private final Ordering[] orderings;
  private final boolean[] isIntegral;

  public KeyOrder(Layout layout, List<IndexKey> index) {
    keys = index.toArray(IndexKey[]::new);
    positions = layout.positions(columnIds());
    types = Arrays.stream(positions).mapToObj(layout.types()::get).toArray(Type[]::new);
    orderings = Arrays.stream(types).map(Ordering::of).toArray(Ordering[]::new);
    isIntegral = new boolean[keys.length];
    for (int i = 0; i < keys.length; i++) {
      isIntegral[i] = !types[i].kind().isVariableWidth() && !types[i].kind().isFloat();
    }
  }

  /** Tells the rows, given in the table's layout, that start with one of some prefixes. */
  public Function<Batch, IntPredicate> startsWithAny(Batch prefixes) {
    Column[] sought = prefixes.columns();
    int[] sorted = sort(sought, prefixes.size(), false);
    return rows -> {
      Column[] columns = rows.columns(positions);
      IntComparator toRow =
          (prefix, row) -> compare(sought, prefix, columns, row, 0, sought.length);
      return row -> IntArrays.binarySearch(sorted, row, toRow) >= 0;
    };
  }

  List<Integer> columnIds() {
    return Arrays.stream(keys).map(IndexKey::columnId).toList();
  }

  List<Type> types() {
    return List.of(types);
  }

  /** Compares two rows by the keys {@code from} (inclusive) to {@code to} (exclusive). */
  int compare(Column[] a, int rowA, Column[] b, int rowB, int from, int to) {
    int order = 0;
    for (int key = from; key < to && order == 0; key++) {
      order = compare(key, a[key], rowA, b[key], rowB);
    }
    return order;
  }

  /** Whether a row's key comes before (−1), within (0) or after (1) the bounds of its column. */
  int side(int key, Column column, int row, Bounds bounds) {
    if (column.isNull(row)) {
      return keys[key].nullsFirst() ? -1 : 1;
    }
    return keys[key].descending() ? -bounds.side(column, row) : bounds.side(column, row);
  }

  /**
   * The first rows of some columns, in order. Equal ones keep theirs.
   *
   * @param isPresorted whether they are a few sorted stretches, which need only be merged
   */
  int[] sort(Column[] columns, int count, boolean isPresorted) {
    int[] rows = new int[count];
    Arrays.setAll(rows, row -> row);
    IntComparator order = (a, b) -> compare(columns, a, columns, b, 0, columns.length);
    int sorted = 1;
    while (sorted < count && order.compare(sorted - 1, sorted) <= 0) {
      sorted++;
    }
    if (sorted >= count) {
      return rows;
    }
    if (isPresorted || count < FEW_ROWS || !(isIntegral[0] || types[0].kind().isOrderedByBytes())) {
      IntArrays.mergeSort(rows, order);
    } else {
      sortByRank(columns[0], rows, order);
    }
    return rows;
  }

  /** Sorts by one word for each row, and compares only the rows whose words tie. */
  private void sortByRank(Column first, int[] rows, IntComparator order) {
    long[] ranks = new long[rows.length];
    long[] carried = new long[rows.length];
    Arrays.setAll(ranks, row -> rank(first, row));
    Arrays.setAll(carried, row -> row);
    LongArrays.radixSort(ranks, carried);
    Arrays.setAll(rows, i -> (int) carried[i]);
    int[] spare = rows.clone();
    for (int from = 0, to = 1; from < rows.length; from = to++) {
      while (to < rows.length && ranks[to] == ranks[from]) {
        to++;
      }
      if (to - from > 1) {
        IntArrays.mergeSort(rows, from, to, order, spare);
      }
    }
  }

  /** A number that never falls as the first key goes on in its order. */
  private long rank(Column first, int row) {
    if (first.isNull(row)) {
      return keys[0].nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long word = first.word(row);
    long rank = isIntegral[0] ? word : Words.prefix(word, first.heap()) ^ Long.MIN_VALUE;
    return keys[0].descending() ? ~rank : rank;
  }

  private int compare(int key, Column a, int rowA, Column b, int rowB) {
    if (a.isNull(rowA) || b.isNull(rowB)) {
      int nullsLast = Boolean.compare(a.isNull(rowA), b.isNull(rowB));
      return keys[key].nullsFirst() ? -nullsLast : nullsLast;
    }
    int order =
        isIntegral[key]
            ? Long.compare(a.word(rowA), b.word(rowB))
            : Integer.signum(
                orderings[key].compare(a.word(rowA), a.heap(), b.word(rowB), b.heap()));
    return keys[key].descending() ? -order : order;
  }
}
