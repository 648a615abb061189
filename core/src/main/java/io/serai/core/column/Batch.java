package io.serai.core.column;

import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Rows in columns, each with a weight: how many copies are added or, if negative, removed.
 *
 * <p>A batch passed to a method is lent for that call alone, unless the method says that it takes
 * it over. Whoever keeps rows copies them.
 */
public final class Batch {
  /** The rows in a full batch: few enough that an operator's columns stay in the cache. */
  public static final int TARGET_ROWS = 2048;

  /** The heap bytes at which a batch counts as full, however few its rows. */
  public static final int TARGET_BYTES = 4 << 20;

  private final Column[] columns;
  private long[] weights;
  private int size;

  /** Wraps the arrays without copying them. */
  public Batch(Column[] columns, long[] weights, int size) {
    this.columns = columns;
    this.weights = weights;
    this.size = size;
  }

  /** An empty batch to append to. */
  public static Batch of(List<Type> types) {
    Column[] columns = new Column[types.size()];
    Arrays.setAll(columns, i -> new Column(types.get(i)));
    return new Batch(columns, new long[1], 0);
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** Whether a batch that is being appended to should be sent on. */
  public boolean isFull() {
    return size >= TARGET_ROWS || bytes() >= TARGET_BYTES;
  }

  public int width() {
    return columns.length;
  }

  public Column column(int index) {
    return columns[index];
  }

  /** The backing array. */
  public Column[] columns() {
    return columns;
  }

  /** The columns at the given positions. */
  public Column[] columns(int[] positions) {
    Column[] chosen = new Column[positions.length];
    for (int i = 0; i < chosen.length; i++) {
      chosen[i] = columns[positions[i]];
    }
    return chosen;
  }

  public List<Type> types() {
    return Arrays.stream(columns).map(Column::type).toList();
  }

  /** The backing array, at least {@link #size} long. */
  public long[] weights() {
    return weights;
  }

  public long weight(int row) {
    return weights[row];
  }

  /** The memory that the rows take, roughly. */
  public long bytes() {
    long bytes = (long) size * Long.BYTES * (columns.length + 1);
    for (Column column : columns) {
      bytes += column.heap().size();
    }
    return bytes;
  }

  /** Ends the row whose values have just been appended to every column. */
  public void endRow(long weight) {
    reserve(size + 1);
    weights[size++] = weight;
  }

  public void append(Batch from, int row, long weight) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(from.columns[i], row);
    }
    endRow(weight);
  }

  public void append(Batch from) {
    appendRange(from, 0, from.size);
  }

  /** Appends rows {@code start} (inclusive) to {@code end} (exclusive), with their weights. */
  public void appendRange(Batch from, int start, int end) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(from.columns[i], start, end);
    }
    reserve(size + end - start);
    System.arraycopy(from.weights, start, weights, size, end - start);
    size += end - start;
  }

  /** Sizes a batch whose columns are filled in bulk, and returns the weights to fill. */
  public long[] resize(int rows) {
    reserve(rows);
    size = rows;
    return weights;
  }

  /** Becomes the given rows of another batch, borrowing its heaps. */
  public void gather(Batch from, int[] rows, int count) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].gather(from.columns[i], rows, count);
    }
    long[] target = resize(count);
    for (int i = 0; i < count; i++) {
      target[i] = from.weights[rows[i]];
    }
  }

  public void clear() {
    for (Column column : columns) {
      column.clear();
    }
    size = 0;
  }

  /** The same rows with only the columns at the given positions; nothing is copied. */
  public Batch select(int[] positions) {
    return new Batch(columns(positions), weights, size);
  }

  /** A batch that shares nothing with this one. */
  public Batch copy() {
    Batch copy = of(types());
    copy.append(this);
    return copy;
  }

  private void reserve(int rows) {
    if (rows > weights.length) {
      weights = Arrays.copyOf(weights, Math.max(rows, 2 * weights.length));
    }
  }
}
