package io.serai.storage.chunk;

import io.serai.core.column.Column;
import io.serai.core.type.Type;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of a chunk that has no file yet, and all else that it takes to write one. */
final class MemoryColumns implements ChunkColumns {
  private static final int GROWTH = 4;

  private final Shape shape;
  private final Field[] fields;
  private final Slots slots;
  private final long firstId;
  private final long @Nullable [] ids;
  private final MemoryCells[] columns;
  private final int maxRows;
  private int capacity;

  /** How many rows the chunk's file holds. Only the thread that saves chunks uses it. */
  private int savedRows;

  /** Takes some of the shape's fields, and the rows' ids unless they have no gaps. */
  MemoryColumns(
      Shape shape, Field[] fields, long firstId, long @Nullable [] ids, int capacity, int maxRows) {
    this.shape = shape;
    this.fields = fields;
    this.slots = new Slots(Arrays.stream(fields).mapToInt(Field::slot).toArray());
    this.firstId = firstId;
    this.ids = ids;
    this.columns = new MemoryCells[fields.length];
    this.maxRows = maxRows;
    Arrays.setAll(columns, i -> new MemoryCells());
    grow(capacity);
  }

  /** Stores {@code rows[from..to)} of the source at {@code offset} onwards. */
  void append(int offset, Column[] source, int[] rows, int from, int to) {
    int needed = offset + to - from;
    if (needed > capacity) {
      grow(Math.max(needed, Math.min(maxRows, GROWTH * capacity)));
    }
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(offset, source[i], rows, from, to);
    }
  }

  Field[] fields() {
    return fields;
  }

  long firstId() {
    return firstId;
  }

  long @Nullable [] ids() {
    return ids;
  }

  /** Every edit reads a key column at one offset, where decompressing a page would dominate. */
  boolean isLookedUp(Field field) {
    return !shape.isBag() && Arrays.asList(shape.keyFields()).contains(field);
  }

  int savedRows() {
    return savedRows;
  }

  void saved(int rows) {
    savedRows = rows;
  }

  @Override
  public Slots slots() {
    return slots;
  }

  @Override
  public Cells cells(int position, Type type) {
    return columns[position];
  }

  @Override
  public @Nullable Extremes extremes(int position, Type type) {
    return null;
  }

  @Override
  public long longValueBytes() {
    long bytes = 0;
    for (MemoryCells column : columns) {
      bytes += column.longValueBytes();
    }
    return bytes;
  }

  long reservedBytes() {
    long bytes = 0;
    for (MemoryCells column : columns) {
      bytes += column.reservedBytes();
    }
    return bytes;
  }

  private void grow(int rows) {
    capacity = rows;
    for (MemoryCells column : columns) {
      column.grow(rows);
    }
  }
}
