package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Rows by id, with the words of a row side by side so that one cache miss fetches it.
 *
 * <pre>
 * the owner's slots | a word for each column
 * </pre>
 *
 * <p>Slots start at zero, which as an id is {@link #NONE}. The id of a freed row is used again.
 */
public final class Records {
  public static final int NONE = 0;

  private static final int PAGE_BITS = 12;
  private static final int PAGE_ROWS = 1 << PAGE_BITS;
  private static final int FIRST_ROWS = 8;

  private final int slots;
  private final int width;
  private final boolean[] variableWidth;
  private final LongConsumer charge;
  private long[][] pages = new long[1][];
  private Overflow[] overflows = new Overflow[1];
  private int capacity;
  private int end = NONE + 1;
  private int firstFree = NONE;
  private boolean hasNulls;
  private boolean usesHeap;
  private long widestValue;

  Records(List<Type> types, int slots, LongConsumer charge) {
    // A free row links to the next through its first slot.
    this.slots = Math.max(1, slots);
    this.width = this.slots + types.size();
    this.variableWidth = new boolean[types.size()];
    for (int i = 0; i < variableWidth.length; i++) {
      variableWidth[i] = types.get(i).kind().isVariableWidth();
    }
    this.charge = charge;
  }

  /** The array that holds a row, until the next row is added. */
  public long[] page(int id) {
    return pages[id >>> PAGE_BITS];
  }

  /** Where a row's first slot lies in its page. */
  public int offset(int id) {
    return (id & PAGE_ROWS - 1) * width;
  }

  public long slot(int id, int slot) {
    return page(id)[offset(id) + slot];
  }

  public void setSlot(int id, int slot, long value) {
    page(id)[offset(id) + slot] = value;
  }

  /** Returns the slot's new value. */
  public long addToSlot(int id, int slot, long amount) {
    long[] page = page(id);
    int at = offset(id) + slot;
    page[at] = Math.addExact(page[at], amount);
    return page[at];
  }

  public long word(int id, int column) {
    return slot(id, slots + column);
  }

  /** The slot in which a column's word lies. */
  public int slotOf(int column) {
    return slots + column;
  }

  /** Every id is less. */
  public int idLimit() {
    return end;
  }

  /** Where a row's long values lie, until a row is freed. */
  public Heap heap(int id) {
    return overflow(id).heap;
  }

  public boolean isNull(int id, int column) {
    return hasNulls && overflow(id).nulls.get(cell(id, column));
  }

  /** How many rows may be read into one batch without its values filling the memory. */
  public int batchRows() {
    return (int) Math.max(1, Math.min(Batch.TARGET_ROWS, Batch.TARGET_BYTES / (widestValue + 1)));
  }

  /** Adds a row whose words are all zero. */
  public int add() {
    int id = firstFree;
    if (id == NONE) {
      if (end >= capacity) {
        grow();
      }
      return end++;
    }
    firstFree = (int) slot(id, 0);
    setSlot(id, 0, 0);
    return id;
  }

  /** Adds a copy of a row. */
  public int add(Column[] columns, int row) {
    int id = add();
    for (int i = 0; i < columns.length; i++) {
      write(id, i, columns[i], row);
    }
    return id;
  }

  /** Adds copies of the first rows, and writes their ids. */
  public void addAll(Column[] columns, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      ids[row] = add();
    }
    for (int i = 0; i < columns.length; i++) {
      Column column = columns[i];
      if (column.hasNulls() || column.usesHeap()) {
        for (int row = 0; row < count; row++) {
          write(ids[row], i, column, row);
        }
      } else {
        long[] words = column.words();
        for (int row = 0; row < count; row++) {
          setSlot(ids[row], slots + i, words[row]);
        }
      }
    }
  }

  public void free(int id) {
    long[] page = page(id);
    int at = offset(id);
    Overflow overflow = overflow(id);
    for (int i = 0; usesHeap && i < variableWidth.length; i++) {
      if (variableWidth[i] && Words.inHeap(page[at + slots + i])) {
        overflow.garbage += Words.length(page[at + slots + i]);
      }
    }
    if (hasNulls) {
      overflow.nulls.clear(cell(id, 0), cell(id, variableWidth.length));
    }
    Arrays.fill(page, at, at + width, 0);
    page[at] = firstFree;
    firstFree = id;
    if (overflow.garbage > Math.max(page.length, overflow.heap.size() / 2)) {
      compact(page, overflow);
    }
  }

  /** Appends one value of a row to a column. */
  public void appendTo(int id, int column, Column out) {
    long word = word(id, column);
    if (word == 0 && isNull(id, column)) {
      out.appendNull();
    } else {
      out.append(word, heap(id));
    }
  }

  /** Fills a column with one column of the given rows. */
  public void read(int column, int[] ids, int count, Column out) {
    long[] words = out.reset(count);
    for (int i = 0; i < count; i++) {
      words[i] = word(ids[i], column);
    }
    for (int i = 0; usesHeap && variableWidth[column] && i < count; i++) {
      words[i] = Words.copy(words[i], heap(ids[i]), out.heap());
    }
    for (int i = 0; hasNulls && i < count; i++) {
      if (isNull(ids[i], column)) {
        out.setNull(i);
      }
    }
  }

  /** Fills the first columns of a batch with the given rows, and returns the weights to fill. */
  public long[] read(int[] ids, int count, Batch out) {
    for (int column = 0; column < variableWidth.length; column++) {
      read(column, ids, count, out.column(column));
    }
    return out.resize(count);
  }

  /** Whether a stored row has the same representation as a row of a batch. */
  public boolean same(int id, Column[] columns, int row) {
    long[] page = page(id);
    int at = offset(id) + slots;
    for (int i = 0; i < columns.length; i++) {
      Column column = columns[i];
      long word = column.word(row);
      boolean same =
          (variableWidth[i] && Words.inHeap(word))
              ? Words.same(page[at + i], heap(id), word, column.heap())
              : page[at + i] == word && (word != 0 || isNull(id, i) == column.isNull(row));
      if (!same) {
        return false;
      }
    }
    return true;
  }

  /** Whether two stored rows have the same representation. */
  public boolean same(int a, int b) {
    for (int i = 0; i < variableWidth.length; i++) {
      if (!sameIn(i, a, b)) {
        return false;
      }
    }
    return true;
  }

  /** Whether two stored rows have the same representation in one column. */
  public boolean sameIn(int column, int a, int b) {
    boolean same =
        variableWidth[column]
            ? Words.same(word(a, column), heap(a), word(b, column), heap(b))
            : word(a, column) == word(b, column);
    return same && isNull(a, column) == isNull(b, column);
  }

  public long hash(int id) {
    long hash = 0;
    for (int i = 0; i < variableWidth.length; i++) {
      long word = word(id, i);
      hash = Hashes.combine(hash, variableWidth[i] ? Hashes.ofValue(word, heap(id)) : word);
    }
    return hash;
  }

  boolean hasNulls() {
    return hasNulls;
  }

  /** Frees every row, and all memory but the first page. Ids start again from 1. */
  void clear() {
    if (capacity == 0) {
      return;
    }
    long freed = 0;
    for (int page = 0; page <= (capacity - 1) >>> PAGE_BITS; page++) {
      freed += overflows[page].heap.bytes().length;
      freed += page == 0 ? 0 : (long) Long.BYTES * pages[page].length;
    }
    charge.accept(-freed);
    capacity = Math.min(capacity, PAGE_ROWS);
    Arrays.fill(pages[0], 0, Math.min(end, capacity) * width, 0);
    pages = new long[][] {pages[0]};
    overflows = new Overflow[] {new Overflow()};
    end = NONE + 1;
    firstFree = NONE;
    hasNulls = false;
    usesHeap = false;
    widestValue = 0;
  }

  private Overflow overflow(int id) {
    return overflows[id >>> PAGE_BITS];
  }

  private int cell(int id, int column) {
    return (id & PAGE_ROWS - 1) * variableWidth.length + column;
  }

  private void write(int id, int column, Column from, int row) {
    long word = from.word(row);
    if (variableWidth[column] && Words.inHeap(word)) {
      word = keep(id, word, from.heap());
    } else if (from.isNull(row)) {
      hasNulls = true;
      overflow(id).nulls.set(cell(id, column));
    }
    setSlot(id, slots + column, word);
  }

  private long keep(int id, long word, Heap from) {
    Heap heap = heap(id);
    int before = heap.bytes().length;
    long kept = Words.copy(word, from, heap);
    if (heap.bytes().length != before) {
      charge.accept(heap.bytes().length - before);
    }
    usesHeap = true;
    widestValue = Math.max(widestValue, Words.length(word));
    return kept;
  }

  private void compact(long[] page, Overflow overflow) {
    Heap old = overflow.heap;
    overflow.heap = new Heap(new byte[old.size() - overflow.garbage], 0);
    overflow.garbage = 0;
    for (int i = 0; i < variableWidth.length; i++) {
      for (int at = slots + i; variableWidth[i] && at < page.length; at += width) {
        page[at] = Words.copy(page[at], old, overflow.heap);
      }
    }
    charge.accept(overflow.heap.bytes().length - old.bytes().length);
  }

  /** The first page grows by steps, so that small state stays small. */
  private void grow() {
    if (capacity > Integer.MAX_VALUE - PAGE_ROWS) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("one operator holds over two billion rows");
    }
    int added = Math.max(FIRST_ROWS, capacity < PAGE_ROWS ? 7 * capacity : PAGE_ROWS);
    charge.accept((long) Long.BYTES * added * width);
    int page = capacity >>> PAGE_BITS;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
      overflows = Arrays.copyOf(overflows, 2 * page);
    }
    if (capacity % PAGE_ROWS == 0) {
      pages[page] = new long[added * width];
      overflows[page] = new Overflow();
    } else {
      pages[page] = Arrays.copyOf(pages[page], (capacity + added) * width);
    }
    capacity += added;
  }

  /** What does not fit in the words of one page. */
  private static final class Overflow {
    final BitSet nulls = new BitSet(0);
    Heap heap = new Heap();
    int garbage;
  }
}
