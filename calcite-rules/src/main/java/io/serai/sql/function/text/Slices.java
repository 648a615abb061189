package io.serai.sql.function.text;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.ByteSearch;

/** Reads parts of variable-width values in place. Positions count bytes from 0. */
public final class Slices {
  /** PostgreSQL's limit on one value, less its header. */
  private static final long MAX_BYTES = (1 << 30) - 5;

  private Slices() {}

  /** The bytes before {@code end} as a value of their own. */
  public static long slice(long word, Heap heap, int from, int end, Heap out) {
    return Words.copy(view(word, heap, from, end), heap, out);
  }

  /** As {@link #slice}, but the bytes stay in their heap. */
  public static long view(long word, Heap heap, int from, int end) {
    int length = end - from;
    if (Words.inHeap(word)) {
      int offset = Words.offset(word) + from;
      return length > Words.MAX_INLINE_BYTES
          ? Words.reference(offset, length)
          : Words.of(heap.bytes(), offset, length, heap);
    }
    return (word << (8 * from) & ~(-1L >>> (8 * length))) | (long) length << 1;
  }

  public static void append(long word, Heap heap, int from, int end, Heap out) {
    if (Words.inHeap(word)) {
      int at = out.allocate(end - from);
      System.arraycopy(heap.bytes(), Words.offset(word) + from, out.bytes(), at, end - from);
    } else {
      Words.append(slice(word, heap, from, end, out), heap, out);
    }
  }

  public static void append(int oneByte, Heap out) {
    int at = out.allocate(1);
    out.bytes()[at] = (byte) oneByte;
  }

  public static void append(String ascii, Heap out) {
    int at = out.allocate(ascii.length());
    for (int i = 0; i < ascii.length(); i++) {
      out.bytes()[at + i] = (byte) ascii.charAt(i);
    }
  }

  /** The first place, from some place on, where a part occurs; -1 for none. */
  public static int indexOf(long word, Heap heap, int from, long part, Heap partHeap) {
    int length = Words.length(part);
    int last = Words.length(word) - length;
    for (int at = from; at <= last; at++) {
      if (length > 0 && Words.inHeap(word)) {
        byte first = Words.byteAt(part, partHeap, 0);
        int start = Words.offset(word);
        at = ByteSearch.either(heap.bytes(), start + at, start + last + 1, first, first) - start;
        if (at > last || length == 1) {
          return at > last ? -1 : at;
        }
      }
      if (occursAt(word, heap, at, part, partHeap)) {
        return at;
      }
    }
    return -1;
  }

  /** The value must have room for the part there. */
  public static boolean occursAt(long word, Heap heap, int at, long part, Heap partHeap) {
    for (int i = 0, length = Words.length(part); i < length; i++) {
      if (Words.byteAt(word, heap, at + i) != Words.byteAt(part, partHeap, i)) {
        return false;
      }
    }
    return true;
  }

  /** Refuses a result before memory is taken for it. */
  public static void checkLength(long bytes) {
    if (bytes > MAX_BYTES) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("requested length too large");
    }
  }
}
