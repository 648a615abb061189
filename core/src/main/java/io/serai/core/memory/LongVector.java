package io.serai.core.memory;

import java.util.Arrays;

/**
 * A list of longs that may be as long as the data. It starts on the heap and goes on in {@link
 * Scratch} space, and the garbage collector frees both. It serves one thread at a time.
 */
public final class LongVector {
  /** One task may fill several at once, so each gets little. */
  private static final long HEAP_BYTES = HeapShares.part(64, Integer.MAX_VALUE);

  private static final int PAGE_BITS = 15;
  private static final int PAGE_WORDS = 1 << PAGE_BITS;
  private static final int FIRST_WORDS = 16;

  private Longs[] pages = {Longs.EMPTY};
  private long capacity;
  private long size;

  public static LongVector zeros(long size) {
    LongVector zeros = new LongVector();
    zeros.extendTo(size);
    return zeros;
  }

  public long size() {
    return size;
  }

  public long get(long index) {
    return pages[(int) (index >>> PAGE_BITS)].get((int) index & PAGE_WORDS - 1);
  }

  public void set(long index, long value) {
    pages[(int) (index >>> PAGE_BITS)].set((int) index & PAGE_WORDS - 1, value);
  }

  public void add(long value) {
    extendTo(size + 1);
    set(size - 1, value);
  }

  private void extendTo(long newSize) {
    if (newSize > capacity && capacity < PAGE_WORDS) {
      growFirstPage(Math.max(newSize, Math.max(FIRST_WORDS, 2 * capacity)));
    }
    while (newSize > capacity) {
      addPage();
    }
    size = newSize;
  }

  private void growFirstPage(long words) {
    Longs grown = Longs.onHeap((int) Math.min(PAGE_WORDS, words));
    grown.copyFrom(pages[0], (int) size);
    pages[0] = grown;
    capacity = grown.length();
  }

  private void addPage() {
    int page = (int) (capacity >>> PAGE_BITS);
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
    }
    if (capacity * Long.BYTES < HEAP_BYTES) {
      pages[page] = Longs.onHeap(PAGE_WORDS);
    } else {
      Scratch.requireDisk((long) PAGE_WORDS * Long.BYTES);
      pages[page] = Scratch.longs(PAGE_WORDS);
    }
    capacity += PAGE_WORDS;
  }
}
