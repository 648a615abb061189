package io.serai.storage.chunk;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;

/**
 * A column that one thread appends to while others read its earlier rows. An array that has grown
 * is published only once it holds all that the old one did.
 */
final class MemoryCells implements Cells {
  private static final long[] NONE = {};
  private static final Heap NO_BYTES = new Heap();

  /** A chunk's file may hold a copy for each row, so only short values go uncounted. */
  private static final int MAX_SHARED_BYTES = 128;

  /** A column that starts with a full batch makes room for its like, so as not to grow in steps. */
  private static final int MAX_RESERVED_BYTES = 1 << 20;

  private final Heap heap = new Heap();
  private volatile long[] words = NONE;
  private volatile long[] nulls = NONE;

  /** The readers' view of the heap. It looks full, so that nothing can be appended through it. */
  private volatile Heap lentHeap = NO_BYTES;

  void grow(int capacity) {
    words = Arrays.copyOf(words, capacity);
  }

  /** Stores {@code rows[from..to)} of a column at {@code offset} onwards. */
  void append(int offset, Column source, int[] rows, int from, int to) {
    long[] target = words;
    long[] given = source.words();
    int shift = offset - from;
    if (source.usesHeap()) {
      copyValues(target, shift, source, rows, from, to);
      if (offset == 0 && to - from >= Batch.TARGET_ROWS) {
        long expected = (long) heap.size() * target.length / (to - from);
        heap.truncate(heap.allocate((int) Math.min(expected - heap.size(), MAX_RESERVED_BYTES)));
      }
      if (heap.bytes().length > lentHeap.size()) {
        lentHeap = new Heap(heap.bytes(), heap.bytes().length);
      }
    } else {
      for (int i = from; i < to; i++) {
        target[i + shift] = given[rows[i]];
      }
    }
    for (int i = from; source.hasNulls() && i < to; i++) {
      setNullIf(i + shift, source.nullFlag(rows[i]));
    }
  }

  /**
   * Neighbouring values are copied as one run, and a short one that comes again at once is shared.
   */
  private void copyValues(long[] target, int shift, Column source, int[] rows, int from, int to) {
    long[] given = source.words();
    int runStart = 0;
    int runEnd = 0;
    for (int i = from; i < to; i++) {
      long word = given[rows[i]];
      if (!Words.inHeap(word)) {
        target[i + shift] = word;
      } else if (i > from && word == given[rows[i - 1]] && Words.length(word) <= MAX_SHARED_BYTES) {
        target[i + shift] = target[i + shift - 1];
      } else {
        if (Words.offset(word) != runEnd) {
          heap.append(source.heap().bytes(), runStart, runEnd);
          runStart = Words.offset(word);
        }
        runEnd = Words.offset(word) + Words.length(word);
        target[i + shift] =
            Words.reference(heap.size() + Words.offset(word) - runStart, Words.length(word));
      }
    }
    heap.append(source.heap().bytes(), runStart, runEnd);
  }

  long reservedBytes() {
    return (long) words.length * Long.BYTES + heap.bytes().length;
  }

  int longValueBytes() {
    return heap.size();
  }

  @Override
  public void gather(int[] offsets, int count, Column into) {
    long[] source = words;
    Heap lent = lentHeap;
    long[] target = lent.size() == 0 ? into.reset(count) : into.reset(count, lent);
    for (int i = 0; i < count; i++) {
      target[i] = source[offsets[i]];
    }
    long[] bits = nulls;
    for (int i = 0; bits.length > 0 && i < count; i++) {
      into.setNullIf(i, flag(bits, offsets[i]));
    }
  }

  @Override
  public void appendTo(Column into, int offset) {
    if (flag(nulls, offset) != 0) {
      into.appendNull();
    } else {
      into.append(words[offset], lentHeap);
    }
  }

  @Override
  public long word(int offset) {
    return words[offset];
  }

  @Override
  public boolean mayHoldNulls() {
    return nulls.length > 0;
  }

  private void setNullIf(int offset, long flag) {
    long[] bits = nulls;
    if ((offset >>> 6) >= bits.length) {
      bits = Arrays.copyOf(bits, (words.length >>> 6) + 1);
      nulls = bits;
    }
    bits[offset >>> 6] |= flag << offset;
  }

  private static long flag(long[] bits, int offset) {
    return (offset >>> 6) < bits.length ? (bits[offset >>> 6] >>> offset) & 1 : 0;
  }
}
