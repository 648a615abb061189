package io.serai.maintenance.state;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows by id, with the words of a row side by side so that one cache miss fetches it.
 *
 * <pre>
 * the owner's slots | a word for each column
 * </pre>
 *
 * <p>Slots start at zero, which as an id is {@link #NONE}. The id of a freed row is used again.
 * Each page of rows stays where it was made: on the heap or, past the budget, in a file.
 */
public final class Records {
  public static final int NONE = 0;

  private static final int PAGE_BITS = 12;
  private static final int PAGE_ROWS = 1 << PAGE_BITS;
  private static final int FIRST_ROWS = 8;

  /** Fewer rows than this are likely to be in the cache. */
  private static final int CACHED_ROWS = 2048;

  private static final Heap NO_VALUES = new Heap();

  private final int slots;
  private final int width;
  private final boolean[] variableWidth;
  private final Space space;

  /** Null for a page that has spilled. */
  private long[] @Nullable [] pages = new long[1][];

  private LongBuffer[] spilledPages = new LongBuffer[1];
  private @Nullable SpilledValues spilledValues;
  private Overflow[] overflows = new Overflow[1];
  private int capacity;
  private int end = NONE + 1;
  private int firstFree = NONE;
  private boolean hasNulls;
  private boolean usesHeap;
  private long widestRow;

  /** What {@link #prefetch} has read, so that the compiler keeps the reads. */
  @SuppressWarnings("unused")
  private long prefetched;

  Records(List<Type> types, int slots, Space space) {
    // A free row links to the next through its first slot.
    this.slots = Math.max(1, slots);
    this.width = this.slots + types.size();
    this.variableWidth = new boolean[types.size()];
    for (int i = 0; i < variableWidth.length; i++) {
      variableWidth[i] = types.get(i).kind().isVariableWidth();
    }
    this.space = space;
  }

  public long slot(int id, int slot) {
    long[] page = pages[id >>> PAGE_BITS];
    int at = rowOf(id) * width + slot;
    return page != null ? page[at] : spilledPages[id >>> PAGE_BITS].get(at);
  }

  public void setSlot(int id, int slot, long value) {
    long[] page = pages[id >>> PAGE_BITS];
    int at = rowOf(id) * width + slot;
    if (page != null) {
      page[at] = value;
    } else {
      spilledPages[id >>> PAGE_BITS].put(at, value);
    }
  }

  /** Returns the slot's new value. */
  public long addToSlot(int id, int slot, long amount) {
    long sum = Math.addExact(slot(id, slot), amount);
    setSlot(id, slot, sum);
    return sum;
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

  public boolean hasSpilled(int id) {
    return pages[id >>> PAGE_BITS] == null;
  }

  /** Where a row's long values can be read, until a row is freed. It may be a copy. */
  public Heap heap(int id) {
    long address = address(id);
    return address == Overflow.IN_HEAP ? overflow(id).heap() : spilledValues().heap(address);
  }

  /** The same for the value in one column, which may cost less. */
  public Heap heap(int id, int column) {
    long word = word(id, column);
    if (!usesHeap || !isLong(column, word)) {
      return NO_VALUES;
    }
    long address = address(id);
    return address == Overflow.IN_HEAP ? overflow(id).heap() : spilledValues().heap(address, word);
  }

  public boolean isNull(int id, int column) {
    return hasNulls && overflow(id).isNull(rowOf(id), column);
  }

  /** How many rows may be read into one batch without its values filling the memory. */
  public int batchRows() {
    return (int) Math.max(1, Math.min(Batch.TARGET_ROWS, Batch.TARGET_BYTES / (widestRow + 1)));
  }

  /**
   * Brings rows into the cache. In a loop that does nothing else the misses overlap, and cost a
   * fraction of what they would one by one. An id may be {@link #NONE}.
   */
  public void prefetch(int[] ids, int count) {
    long sum = 0;
    for (int i = 0; end > CACHED_ROWS && i < count; i++) {
      sum += slot(ids[i], 0) + slot(ids[i], width - 1);
    }
    prefetched = sum;
  }

  /** The same with the start of their long values, for rows that will be read whole. */
  public void prefetchWhole(int[] ids, int count) {
    prefetch(ids, count);
    boolean areOnHeap = end > CACHED_ROWS && usesHeap && spilledValues == null;
    for (int column = 0; areOnHeap && column < variableWidth.length; column++) {
      long sum = 0;
      for (int i = 0; variableWidth[column] && i < count; i++) {
        long word = word(ids[i], column);
        sum += Words.inHeap(word) ? overflow(ids[i]).touch(word) : 0;
      }
      prefetched = sum;
    }
  }

  /** The same for long values that have spilled. It may read the disk, so they must be needed. */
  public void prefetchSpilledValues(int[] ids, int count) {
    long sum = 0;
    for (int i = 0; spilledValues != null && i < count; i++) {
      long address = address(ids[i]);
      sum += address == Overflow.IN_HEAP ? 0 : spilledValues.length(address);
    }
    prefetched = sum;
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
    boolean mayBeLong = false;
    for (int i = 0; i < columns.length; i++) {
      long word = columns[i].word(row);
      setSlot(id, slots + i, word);
      mayBeLong |= isLong(i, word);
      if (columns[i].isNull(row)) {
        setNull(id, i);
      }
    }
    if (mayBeLong) {
      keepLongValues(id, columns, row);
    }
    return id;
  }

  /** Adds copies of the first rows, and writes their ids. */
  public void addAll(Column[] columns, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      ids[row] = add();
    }
    boolean mayBeLong = false;
    for (int i = 0; i < columns.length; i++) {
      Column column = columns[i];
      long[] words = column.words();
      for (int row = 0; row < count; row++) {
        setSlot(ids[row], slots + i, words[row]);
      }
      for (int row = 0; column.hasNulls() && row < count; row++) {
        if (column.isNull(row)) {
          setNull(ids[row], i);
        }
      }
      mayBeLong |= column.usesHeap();
    }
    for (int row = 0; mayBeLong && row < count; row++) {
      keepLongValues(ids[row], columns, row);
    }
  }

  public void free(int id) {
    if (usesHeap) {
      freeLongValues(id);
    }
    if (hasNulls) {
      overflow(id).clearNulls(rowOf(id));
    }
    zero(id, 1);
    setSlot(id, 0, firstFree);
    firstFree = id;
    if (usesHeap && overflow(id).isWasteful(Math.min(capacity, PAGE_ROWS) * width)) {
      compact(id >>> PAGE_BITS);
    }
  }

  /** Appends one value of a row to a column. */
  public void appendTo(int id, int column, Column out) {
    long word = word(id, column);
    if (word == 0 && isNull(id, column)) {
      out.appendNull();
    } else {
      out.append(variableWidth[column] ? copy(id, word, out.heap()) : word);
    }
  }

  /** Fills a column with one column of the given rows. */
  public void read(int column, int[] ids, int count, Column out) {
    long[] words = out.reset(count);
    for (int i = 0; i < count; i++) {
      words[i] = word(ids[i], column);
    }
    for (int i = 0; usesHeap && variableWidth[column] && i < count; i++) {
      words[i] = copy(ids[i], words[i], out.heap());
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

    for (int i = 0; i < columns.length; i++) {
      Column column = columns[i];
      long word = column.word(row);
      boolean same =
          isLong(i, word)
              ? Words.same(word(id, i), heap(id, i), word, column.heap())
              : word(id, i) == word && (word != 0 || isNull(id, i) == column.isNull(row));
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
            ? Words.same(word(a, column), heap(a, column), word(b, column), heap(b, column))
            : word(a, column) == word(b, column);
    return same && isNull(a, column) == isNull(b, column);
  }

  public long hash(int id) {
    long hash = 0;
    for (int i = 0; i < variableWidth.length; i++) {
      long word = word(id, i);
      hash = Hashes.combine(hash, variableWidth[i] ? Hashes.ofValue(word, heap(id, i)) : word);
    }
    return hash;
  }

  boolean hasNulls() {
    return hasNulls;
  }

  /** Adds so many rows of zeros at the end. */
  void addRun(int count) {
    while (end + count > capacity && count > 0) {
      grow();
    }
    end += count;
  }

  /** Frees every row, and all memory but a page. Ids start again from 1. */
  void clear() {
    if (end == NONE + 1) {
      return;
    }
    long[] first = pages[0];
    boolean isPlainPage = capacity <= PAGE_ROWS && !hasNulls && !usesHeap;
    if (isPlainPage || first != null) {
      capacity = Math.min(capacity, PAGE_ROWS);
      zero(0, Math.min(end, capacity));
    } else {
      capacity = 0;
    }
    if (!isPlainPage) {
      pages = new long[][] {first};
      spilledPages = new LongBuffer[1];
      spilledValues = null;
      overflows = new Overflow[] {new Overflow(space, PAGE_ROWS, variableWidth.length)};
      space.clear(pageBytes(capacity));
    }
    end = NONE + 1;
    firstFree = NONE;
    hasNulls = false;
    usesHeap = false;
    widestRow = 0;
  }

  private static int rowOf(int id) {
    return id & PAGE_ROWS - 1;
  }

  private long pageBytes(int rows) {
    return Space.footprint((long) Long.BYTES * rows * width);
  }

  private Overflow overflow(int id) {
    return overflows[id >>> PAGE_BITS];
  }

  /** Clears the words of some rows of one page. */
  private void zero(int id, int rows) {
    long[] page = pages[id >>> PAGE_BITS];
    if (page != null) {
      Arrays.fill(page, rowOf(id) * width, (rowOf(id) + rows) * width, 0);
    }
    for (int slot = 0; page == null && slot < rows * width; slot++) {
      setSlot(id, slot, 0);
    }
  }

  private void setNull(int id, int column) {
    hasNulls = true;
    overflow(id).setNull(rowOf(id), column);
  }

  private long address(int id) {
    return spilledValues == null ? Overflow.IN_HEAP : overflow(id).address(rowOf(id));
  }

  private SpilledValues spilledValues() {
    if (spilledValues == null) {
      spilledValues = new SpilledValues(space);
    }
    return spilledValues;
  }

  /** A variable-width value of a row, readable through another heap. */
  private long copy(int id, long word, Heap to) {
    if (!Words.inHeap(word)) {
      return word;
    }
    long address = address(id);
    return address == Overflow.IN_HEAP
        ? Words.copy(word, overflow(id).heap(), to)
        : spilledValues().copy(address, word, to);
  }

  private boolean isLong(int column, long word) {
    return variableWidth[column] && Words.inHeap(word);
  }

  private void keepLongValues(int id, Column[] columns, int row) {
    long bytes = 0;
    for (int i = 0; i < columns.length; i++) {
      bytes += isLong(i, columns[i].word(row)) ? Words.length(columns[i].word(row)) : 0;
    }
    if (bytes == 0) {
      return;
    }
    usesHeap = true;
    int page = id >>> PAGE_BITS;
    boolean fits = overflow(id).reserve(bytes, page == 0 ? 0 : overflows[page - 1].heap().size());
    Heap heap = fits ? overflow(id).heap() : new Heap(new byte[Math.toIntExact(bytes)], 0);
    for (int i = 0; i < columns.length; i++) {
      long word = columns[i].word(row);
      if (isLong(i, word)) {
        setSlot(id, slots + i, Words.copy(word, columns[i].heap(), heap));
      }
    }
    widestRow = Math.max(widestRow, bytes);
    if (!fits) {
      overflow(id).setAddress(rowOf(id), spilledValues().add(heap));
    }
  }

  private void freeLongValues(int id) {
    long address = address(id);
    if (address != Overflow.IN_HEAP) {
      spilledValues().free(address);
      overflow(id).setAddress(rowOf(id), Overflow.IN_HEAP);
      return;
    }
    for (int i = 0; i < variableWidth.length; i++) {
      if (isLong(i, word(id, i))) {
        overflow(id).addGarbage(Words.length(word(id, i)));
      }
    }
  }

  private void compact(int page) {
    Heap old = overflows[page].renewHeap();
    for (int id = page << PAGE_BITS; id < end && id >>> PAGE_BITS == page; id++) {
      for (int i = 0; i < variableWidth.length; i++) {
        if (isLong(i, word(id, i)) && address(id) == Overflow.IN_HEAP) {
          setSlot(id, slots + i, Words.copy(word(id, i), old, overflows[page].heap()));
        }
      }
    }
  }

  /** The first page grows by steps, so that small state stays small. */
  private void grow() {
    if (capacity > Integer.MAX_VALUE - PAGE_ROWS) {
      throw SqlState.PROGRAM_LIMIT_EXCEEDED.error("one operator holds over two billion rows");
    }
    int page = capacity >>> PAGE_BITS;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
      spilledPages = Arrays.copyOf(spilledPages, 2 * page);
      overflows = Arrays.copyOf(overflows, 2 * page);
    }
    int held = rowOf(capacity);
    int rows = page == 0 ? Math.max(FIRST_ROWS, 8 * held) : PAGE_ROWS;
    long[] old = pages[page];
    LongBuffer words = old != null ? LongBuffer.wrap(old) : spilledPages[page];
    long heldBytes = old == null ? 0 : pageBytes(held);
    LongBuffer grown;
    if (space.takeHeap(pageBytes(rows) - heldBytes)) {
      grown = LongBuffer.allocate(rows * width);
      pages[page] = grown.array();
    } else {
      grown = space.block(Long.BYTES * rows * width).asLongBuffer();
      pages[page] = null;
      spilledPages[page] = grown;
      space.freeHeap(heldBytes);
    }
    if (held == 0) {
      overflows[page] = new Overflow(space, PAGE_ROWS, variableWidth.length);
    } else {
      grown.put(0, words, 0, held * width);
    }
    capacity += rows - held;
  }
}
