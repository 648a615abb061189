package io.serai.core.column;

import io.serai.core.type.Type;
import java.util.Arrays;

/**
 * Values of one type: a word for each row, a bitmap of NULLs and a heap for long values.
 *
 * <p>The word of a NULL is 0. A column is filled either by appending, or in bulk through {@link
 * #reset} or {@link #gather}, after which it may borrow another's heap until it is cleared.
 */
public final class Column {
  private static final long[] NO_WORDS = {};

  private final Type type;
  private final boolean variableWidth;
  private final Heap ownHeap = new Heap();
  private Heap heap = ownHeap;
  private long[] words;
  private long[] nulls = NO_WORDS;
  private boolean hasNulls;
  private int size;

  public Column(Type type) {
    this(type, 0);
  }

  public Column(Type type, int capacity) {
    this.type = type;
    this.variableWidth = type.kind().isVariableWidth();
    this.words = capacity == 0 ? NO_WORDS : new long[capacity];
  }

  public Type type() {
    return type;
  }

  public boolean isVariableWidth() {
    return variableWidth;
  }

  public int size() {
    return size;
  }

  /** The backing array, at least {@link #size} long. */
  public long[] words() {
    return words;
  }

  public long word(int row) {
    return words[row];
  }

  public Heap heap() {
    return heap;
  }

  /** False only if no row is NULL. */
  public boolean hasNulls() {
    return hasNulls;
  }

  /** False only if every value is inline, so that words can be compared and copied as they are. */
  public boolean usesHeap() {
    return variableWidth && heap.size() > 0;
  }

  public boolean isNull(int row) {
    return hasNulls && (row >>> 6) < nulls.length && (nulls[row >>> 6] >>> row & 1) != 0;
  }

  /**
   * 1 for NULL, else 0. A loop over scattered NULLs is faster if it computes than if it branches.
   */
  public long nullFlag(int row) {
    return (row >>> 6) < nulls.length ? nulls[row >>> 6] >>> row & 1 : 0;
  }

  public void setNull(int row) {
    setNullIf(row, 1);
  }

  /** Makes some rows NULL. */
  public void setNull(int[] rows, int count) {
    if (nulls.length <= words.length >>> 6) {
      nulls = Arrays.copyOf(nulls, (words.length >>> 6) + 1);
    }
    hasNulls |= count > 0;
    for (int i = 0; i < count; i++) {
      nulls[rows[i] >>> 6] |= 1L << rows[i];
      words[rows[i]] = 0;
    }
  }

  /** Takes a {@link #nullFlag}. */
  public void setNullIf(int row, long flag) {
    if ((row >>> 6) >= nulls.length) {
      nulls = Arrays.copyOf(nulls, (words.length >>> 6) + 1);
    }
    nulls[row >>> 6] |= flag << row;
    words[row] &= flag - 1;
    hasNulls |= flag != 0;
  }

  /** Appends a word that is inline or refers to this column's heap. */
  public void append(long word) {
    reserve(size + 1);
    words[size++] = word;
  }

  /** Appends a value whose bytes, if any, lie in {@code from}. */
  public void append(long word, Heap from) {
    append(variableWidth ? Words.copy(word, from, heap) : word);
  }

  public void append(Column from, int row) {
    if (from.isNull(row)) {
      appendNull();
    } else {
      append(from.words[row], from.heap);
    }
  }

  /** Appends rows {@code start} (inclusive) to {@code end} (exclusive). */
  public void append(Column from, int start, int end) {
    int first = size;
    reserve(first + end - start);
    System.arraycopy(from.words, start, words, first, end - start);
    size += end - start;
    if (variableWidth && from.usesHeap()) {
      copyLongValues(first, from.heap);
    }
    for (int row = start; from.hasNulls && row < end; row++) {
      setNullIf(first + row - start, from.nullFlag(row));
    }
  }

  public void appendNull() {
    append(0);
    setNull(size - 1);
  }

  public void clear() {
    if (hasNulls) {
      Arrays.fill(nulls, 0);
      hasNulls = false;
    }
    ownHeap.truncate(0);
    heap = ownHeap;
    size = 0;
  }

  /** Clears the column, sizes it, and returns the words for the caller to fill. */
  public long[] reset(int rows) {
    clear();
    reserve(rows);
    size = rows;
    return words;
  }

  /** As {@link #reset(int)}, for words that will refer to {@code borrowed}. */
  public long[] reset(int rows, Heap borrowed) {
    long[] target = reset(rows);
    heap = borrowed;
    return target;
  }

  /** Becomes the given rows of another column, borrowing its heap. */
  public void gather(Column from, int[] rows, int count) {
    long[] source = from.words;
    long[] target = reset(count, from.heap);
    for (int i = 0; i < count; i++) {
      target[i] = source[rows[i]];
    }
    for (int i = 0; from.hasNulls && i < count; i++) {
      if (from.isNull(rows[i])) {
        setNull(i);
      }
    }
  }

  /** Whether two rows have the same representation; two NULLs do. */
  public boolean same(int row, Column other, int otherRow) {
    long a = words[row];
    long b = other.words[otherRow];
    return (variableWidth ? Words.same(a, heap, b, other.heap) : a == b)
        && isNull(row) == other.isNull(otherRow);
  }

  /** Moves the rows from one on into this column's heap. Neighbours are copied as one run. */
  private void copyLongValues(int first, Heap from) {
    int runStart = 0;
    int runEnd = 0;
    for (int row = first; row < size; row++) {
      long word = words[row];
      if (Words.inHeap(word)) {
        if (Words.offset(word) != runEnd) {
          heap.append(from.bytes(), runStart, runEnd);
          runStart = Words.offset(word);
        }
        runEnd = Words.offset(word) + Words.length(word);
        words[row] =
            Words.reference(heap.size() + Words.offset(word) - runStart, Words.length(word));
      }
    }
    heap.append(from.bytes(), runStart, runEnd);
  }

  private void reserve(int rows) {
    if (rows > words.length) {
      words = Arrays.copyOf(words, Math.max(rows, 2 * words.length));
    }
  }
}
