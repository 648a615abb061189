package io.serai.storage.chunk;

import io.serai.core.column.Column;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of a chunk that has no file yet. */
final class MemoryColumns implements ChunkColumns {
  private static final int GROWTH = 4;

  private final MemoryCells[] columns;
  private final int maxRows;
  private int capacity;

  MemoryColumns(int width, int firstCapacity, int maxRows) {
    this.columns = new MemoryCells[width];
    this.maxRows = maxRows;
    Arrays.setAll(columns, i -> new MemoryCells());
    grow(firstCapacity);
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

  @Override
  public Cells cells(int column) {
    return columns[column];
  }

  @Override
  public @Nullable Extremes extremes(int column) {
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

  private void grow(int rows) {
    capacity = rows;
    for (MemoryCells column : columns) {
      column.grow(rows);
    }
  }
}
