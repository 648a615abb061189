package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;

/** Reads parts of variable-width values in place. Positions count bytes from 0. */
final class Slices {
  /** PostgreSQL's limit on one value, less its header. */
  private static final long MAX_BYTES = (1 << 30) - 5;

  private Slices() {}

  /** The bytes before {@code end} as a value of their own. */
  static long slice(long word, Heap heap, int from, int end, Heap out) {
    int length = end - from;
    if (Words.inHeap(word)) {
      return Words.of(heap.bytes(), Words.offset(word) + from, length, out);
    }
    return (word << (8 * from) & ~(-1L >>> (8 * length))) | (long) length << 1;
  }

  static void append(long word, Heap heap, int from, int end, Heap out) {
    if (Words.inHeap(word)) {
      int at = out.allocate(end - from);
      System.arraycopy(heap.bytes(), Words.offset(word) + from, out.bytes(), at, end - from);
    } else {
      Words.append(slice(word, heap, from, end, out), heap, out);
    }
  }

  static void append(int oneByte, Heap out) {
    int at = out.allocate(1);
    out.bytes()[at] = (byte) oneByte;
  }

  /** The first place, from some place on, where a part occurs; -1 for none. */
  static int indexOf(long word, Heap heap, int from, long part, Heap partHeap) {
    for (int at = from, last = Words.length(word) - Words.length(part); at <= last; at++) {
      if (occursAt(word, heap, at, part, partHeap)) {
        return at;
      }
    }
    return -1;
  }

  /** The value must have room for the part there. */
  static boolean occursAt(long word, Heap heap, int at, long part, Heap partHeap) {
    for (int i = 0, length = Words.length(part); i < length; i++) {
      if (Words.byteAt(word, heap, at + i) != Words.byteAt(part, partHeap, i)) {
        return false;
      }
    }
    return true;
  }

  /** Refuses a result before memory is taken for it. */
  static void checkLength(long bytes) {
    if (bytes > MAX_BYTES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("requested length too large");
    }
  }
}
