package io.serai.maintenance.state;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.memory.Longs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What does not fit in the words of one page of {@link Records}: which cells are NULL, and the long
 * values. Those of one row are either all in the page's heap, or all in {@link SpilledValues}.
 */
final class Overflow {
  /** The address of a row whose values have not spilled. */
  static final long IN_HEAP = 0;

  private static final int MAX_HEAP_BYTES = 1 << 30;
  private static final int MAX_FIRST_BYTES = 4 << 20;
  private static final int CACHE_LINE_BYTES = 64;

  private final Space space;
  private final int rows;
  private final int columns;
  private Heap heap = new Heap();
  private int garbage;
  private @Nullable Longs nulls;
  private @Nullable Longs addresses;

  Overflow(Space space, int rows, int columns) {
    this.space = space;
    this.rows = rows;
    this.columns = columns;
  }

  boolean isNull(int row, int column) {
    int cell = row * columns + column;
    return nulls != null && (nulls.get(cell >>> 6) >>> cell & 1) != 0;
  }

  void setNull(int row, int column) {
    if (nulls == null) {
      nulls = space.longs(rows / Long.SIZE * columns);
    }
    int cell = row * columns + column;
    nulls.set(cell >>> 6, nulls.get(cell >>> 6) | 1L << cell);
  }

  void clearNulls(int row) {
    for (int cell = row * columns; nulls != null && cell < (row + 1) * columns; cell++) {
      nulls.set(cell >>> 6, nulls.get(cell >>> 6) & ~(1L << cell));
    }
  }

  Heap heap() {
    return heap;
  }

  /** Reads the start of a value in the heap, only to bring it into the cache. */
  long touch(long word) {
    byte[] bytes = heap.bytes();
    int first = Words.offset(word);
    int last = first + Math.min(Words.length(word), 2 * CACHE_LINE_BYTES) - 1;
    return (long) bytes[first] + bytes[(first + last) >>> 1] + bytes[last];
  }

  /**
   * Makes room in the heap, if the budget allows.
   *
   * @param usual what a full page has needed, which spares a new heap from doubling up to it
   */
  boolean reserve(long bytes, int usual) {
    int capacity = heap.bytes().length;
    if (bytes <= capacity - heap.size()) {
      return true;
    }
    long wanted = capacity == 0 ? Math.min(MAX_FIRST_BYTES, usual + usual / 16) : 2L * capacity;
    long grown = Math.max(heap.size() + bytes, Math.min(MAX_HEAP_BYTES, wanted));
    if (grown > MAX_HEAP_BYTES
        || !space.takeHeap(Space.footprint(grown) - Space.footprint(capacity))) {
      return false;
    }
    heap = new Heap(Arrays.copyOf(heap.bytes(), (int) grown), heap.size());
    return true;
  }

  void addGarbage(int bytes) {
    garbage += bytes;
  }

  /** Whether it has more garbage than values, and than so many bytes. */
  boolean isWasteful(int least) {
    return garbage > Math.max(least, heap.size() / 2);
  }

  /**
   * Starts on a heap that is just large enough, and returns the old one to copy the values from.
   */
  Heap renewHeap() {
    Heap old = heap;
    heap = new Heap(new byte[old.size() - garbage], 0);
    garbage = 0;
    space.freeHeap(Space.footprint(old.bytes().length) - Space.footprint(heap.bytes().length));
    return old;
  }

  long address(int row) {
    return addresses == null ? IN_HEAP : addresses.get(row);
  }

  void setAddress(int row, long address) {
    if (addresses == null) {
      addresses = space.longs(rows);
    }
    addresses.set(row, address);
  }
}
