package io.serai.core.memory;

import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An array of longs that lies on the heap or in {@link Scratch} space. Either way it starts as
 * zeros, and the garbage collector frees it.
 */
public final class Longs {
  public static final Longs EMPTY = onHeap(0);

  private final long @Nullable [] array;
  private final LongBuffer buffer;

  private Longs(long @Nullable [] array, LongBuffer buffer) {
    this.array = array;
    this.buffer = buffer;
  }

  public static Longs onHeap(int length) {
    long[] array = new long[length];
    return new Longs(array, LongBuffer.wrap(array));
  }

  public static Longs mapped(LongBuffer buffer) {
    return new Longs(null, buffer);
  }

  public int length() {
    return array != null ? array.length : buffer.capacity();
  }

  public long bytes() {
    return (long) length() * Long.BYTES;
  }

  public boolean isOnHeap() {
    return array != null;
  }

  public long get(int index) {
    return array != null ? array[index] : buffer.get(index);
  }

  public void set(int index, long value) {
    if (array != null) {
      array[index] = value;
    } else {
      buffer.put(index, value);
    }
  }

  public void fill(int from, int to, long value) {
    if (array != null) {
      Arrays.fill(array, from, to, value);
    } else {
      for (int i = from; i < to; i++) {
        buffer.put(i, value);
      }
    }
  }

  /** Copies the first words of another array to the same places. */
  public void copyFrom(Longs source, int count) {
    buffer.put(0, source.buffer, 0, count);
  }
}
