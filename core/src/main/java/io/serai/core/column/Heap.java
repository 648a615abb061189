package io.serai.core.column;

import io.serai.core.error.SqlState;
import java.util.Arrays;

/** An append-only run of bytes that holds the values too long for their words. */
public final class Heap {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;
  private static final byte[] NO_BYTES = {};

  private byte[] bytes;
  private int size;

  public Heap() {
    this(NO_BYTES, 0);
  }

  /** Takes over an array whose first {@code size} bytes are in use. */
  public Heap(byte[] bytes, int size) {
    this.bytes = bytes;
    this.size = size;
  }

  /** The backing array, which the next {@link #allocate} may replace. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Makes room for {@code length} more bytes and returns their offset. */
  public int allocate(int length) {
    int offset = size;
    if (length > bytes.length - offset) {
      grow((long) offset + length);
    }
    size = offset + length;
    return offset;
  }

  /** Appends the bytes before {@code end}. */
  public void append(byte[] source, int from, int end) {
    int at = allocate(end - from);
    System.arraycopy(source, from, bytes, at, end - from);
  }

  /** Forgets all bytes from {@code newSize} on. */
  public void truncate(int newSize) {
    size = newSize;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw SqlState.OUT_OF_MEMORY
          .error("the values of one column batch exceed 2 GB")
          .hint("Leave out the column that holds very large values.");
    }
    long doubled = Math.max(32, 2L * bytes.length);
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, doubled)));
  }
}
