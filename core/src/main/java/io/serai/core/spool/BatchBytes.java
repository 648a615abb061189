package io.serai.core.spool;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.type.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;

/**
 * A batch as plain bytes, which are never stored: the number of rows, the weights, and for each
 * column its heap, its words and its NULLs. Heaps are written whole, so copy a lent batch.
 */
public final class BatchBytes {
  private static final byte[] NO_BYTES = {};

  private BatchBytes() {}

  public static int size(Batch batch) {
    long bytes = Integer.BYTES + (long) Long.BYTES * batch.size() * (batch.width() + 1);
    for (Column column : batch.columns()) {
      bytes += 2L * Integer.BYTES + heapBytes(column) + nulls(column, batch.size()).length;
    }
    return Math.toIntExact(bytes);
  }

  /** Fills {@link #size} bytes from the buffer's position, which stays. */
  public static void write(Batch batch, ByteBuffer target) {
    ByteBuffer out = target.slice().order(ByteOrder.LITTLE_ENDIAN).putInt(batch.size());
    putWords(out, batch.weights(), batch.size());
    for (Column column : batch.columns()) {
      out.putInt(heapBytes(column)).put(column.heap().bytes(), 0, heapBytes(column));
      putWords(out, column.words(), batch.size());
      byte[] nulls = nulls(column, batch.size());
      out.putInt(nulls.length).put(nulls);
    }
  }

  /** A batch of the caller's own, from the buffer's position, which stays. */
  public static Batch read(ByteBuffer source, List<Type> types) {
    ByteBuffer in = source.slice().order(ByteOrder.LITTLE_ENDIAN);
    int rows = in.getInt();
    Batch batch = Batch.of(types);
    getWords(in, batch.resize(rows), rows);
    for (Column column : batch.columns()) {
      byte[] heap = getBytes(in);
      getWords(in, column.reset(rows, new Heap(heap, heap.length)), rows);
      BitSet.valueOf(getBytes(in)).stream().forEach(column::setNull);
    }
    return batch;
  }

  private static int heapBytes(Column column) {
    return column.usesHeap() ? column.heap().size() : 0;
  }

  private static byte[] nulls(Column column, int rows) {
    if (!column.hasNulls()) {
      return NO_BYTES;
    }
    byte[] bits = new byte[(rows + Byte.SIZE - 1) / Byte.SIZE];
    for (int row = 0; row < rows; row++) {
      bits[row / Byte.SIZE] |= (byte) (column.nullFlag(row) << row % Byte.SIZE);
    }
    return bits;
  }

  private static void putWords(ByteBuffer out, long[] words, int count) {
    out.asLongBuffer().put(words, 0, count);
    out.position(out.position() + Long.BYTES * count);
  }

  private static void getWords(ByteBuffer in, long[] words, int count) {
    in.asLongBuffer().get(words, 0, count);
    in.position(in.position() + Long.BYTES * count);
  }

  private static byte[] getBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }
}
