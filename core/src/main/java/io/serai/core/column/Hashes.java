package io.serai.core.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Hashes of rows by their representation, a column at a time. They are never stored. */
public final class Hashes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final int STRIPE_BYTES = 4 * Long.BYTES;
  private static final int RUN_BITS = 7;

  private Hashes() {}

  /** Writes the hash of each of the first {@code count} rows. */
  public static void ofRows(Column[] columns, int count, long[] hashes) {
    Arrays.fill(hashes, 0, count, 0);
    for (Column column : columns) {
      long[] words = column.words();
      if (column.usesHeap()) {
        for (int row = 0; row < count; row++) {
          hashes[row] = combine(hashes[row], ofValue(words[row], column.heap()));
        }
      } else {
        for (int row = 0; row < count; row++) {
          hashes[row] = combine(hashes[row], words[row]);
        }
      }
    }
  }

  /** The hash that {@link #ofRows} gives one row. */
  public static long ofRow(Column[] columns, int row) {
    long hash = 0;
    for (Column column : columns) {
      long word = column.word(row);
      hash = combine(hash, column.isVariableWidth() ? ofValue(word, column.heap()) : word);
    }
    return hash;
  }

  /** Folds one more word into a hash. Both halves of the result depend on every bit. */
  public static long combine(long hash, long word) {
    long mixed = hash + word;
    mixed = (mixed ^ mixed >>> 32) * GOLDEN_RATIO;
    return mixed ^ mixed >>> 29;
  }

  /**
   * A hash of one word, under which neighbouring integers mostly stay together: ids come in runs.
   */
  public static long keepingRuns(long word) {
    return combine(0, word >>> RUN_BITS) + (word & (1 << RUN_BITS) - 1);
  }

  /** A stand-in for a variable-width value that does not depend on where it lies. */
  public static long ofValue(long word, Heap heap) {
    if (!Words.inHeap(word)) {
      return word;
    }
    byte[] bytes = heap.bytes();
    int at = Words.offset(word);
    int last = at + Words.length(word) - Long.BYTES;
    long hash = Words.length(word);
    if (last - at >= STRIPE_BYTES) {
      // Four chains of multiplications run side by side.
      long second = 1;
      long third = 2;
      long fourth = 3;
      for (; last - at >= STRIPE_BYTES; at += STRIPE_BYTES) {
        hash = combine(hash, (long) LONGS.get(bytes, at));
        second = combine(second, (long) LONGS.get(bytes, at + Long.BYTES));
        third = combine(third, (long) LONGS.get(bytes, at + 2 * Long.BYTES));
        fourth = combine(fourth, (long) LONGS.get(bytes, at + 3 * Long.BYTES));
      }
      hash = combine(combine(combine(combine(0, hash), second), third), fourth);
    }
    for (; at < last; at += Long.BYTES) {
      hash = combine(hash, (long) LONGS.get(bytes, at));
    }
    // Every value in a heap has at least eight bytes.
    return combine(hash, (long) LONGS.get(bytes, last));
  }
}
