package io.serai.modeling.vault.load;

import com.google.common.collect.ObjectArrays;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Makes columns from others. What it returns may borrow their heaps. */
final class Columns {
  private Columns() {}

  static Column[] concat(Column[]... parts) {
    int width = 0;
    for (Column[] part : parts) {
      width += part.length;
    }
    Column[] all = new Column[width];
    int at = 0;
    for (Column[] part : parts) {
      System.arraycopy(part, 0, all, at, part.length);
      at += part.length;
    }
    return all;
  }

  static Column[] prepend(Column first, Column[] rest) {
    return ObjectArrays.concat(first, rest);
  }

  static int[] where(int count, IntPredicate test) {
    int[] rows = new int[count];
    int picked = 0;
    for (int row = 0; row < count; row++) {
      if (test.test(row)) {
        rows[picked++] = row;
      }
    }
    return picked == count ? rows : Arrays.copyOf(rows, picked);
  }

  static Column pick(Column column, int[] rows) {
    Column picked = new Column(column.type(), rows.length);
    picked.gather(column, rows, rows.length);
    return picked;
  }

  static Column[] pick(Column[] columns, int[] rows) {
    Column[] picked = new Column[columns.length];
    Arrays.setAll(picked, i -> pick(columns[i], rows));
    return picked;
  }

  /** As {@link #pick}, for rows in rising order. If that is all of them, nothing is copied. */
  static Column[] keep(Column[] columns, int[] rows) {
    return columns.length > 0 && columns[0].size() == rows.length ? columns : pick(columns, rows);
  }

  static BitSet pick(BitSet flags, int[] rows) {
    BitSet picked = new BitSet();
    for (int i = 0; i < rows.length && !flags.isEmpty(); i++) {
      picked.set(i, flags.get(rows[i]));
    }
    return picked;
  }

  static Column of(Type type, int count, IntToLongFunction word) {
    Column column = new Column(type, count);
    Arrays.setAll(column.reset(count), word);
    return column;
  }

  static Column constant(Value value, int count) {
    Column column = new Column(value.type(), count);
    Arrays.fill(column.reset(count, value.heap()), value.word());
    for (int row = 0; value.isNull() && row < count; row++) {
      column.setNull(row);
    }
    return column;
  }

  /** Rows of weight 1. */
  static Batch batch(Column[] columns, int count) {
    long[] weights = new long[count];
    Arrays.fill(weights, 1);
    return new Batch(columns, weights, count);
  }

  static boolean same(Column[] a, int rowOfA, Column[] b, int rowOfB) {
    for (int i = 0; i < a.length; i++) {
      if (!a[i].same(rowOfA, b[i], rowOfB)) {
        return false;
      }
    }
    return true;
  }

  static boolean hasNull(Column[] columns, int row) {
    for (Column column : columns) {
      if (column.isNull(row)) {
        return true;
      }
    }
    return false;
  }
}
