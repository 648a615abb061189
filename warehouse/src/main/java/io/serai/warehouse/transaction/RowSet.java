package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.memory.Longs;
import io.serai.core.memory.Scratch;
import io.serai.core.type.Type;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.table.RisingKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows with a number of copies each, found by the representation of some of their columns. Adding
 * and taking cost constant time on average. The rows lie in pages, so that growing never copies
 * them; a row's position is its page's number and then its own. A large set goes on in scratch
 * space.
 *
 * <p>Whole batches are copied a column at a time, and then indexed. While their identities rise,
 * that is put off until a row is sought.
 */
final class RowSet {
  private static final int MIN_SLOTS = 8;
  private static final int UNCACHED_SLOTS = 1 << 16;
  private static final int PAGE_ROWS = Batch.TARGET_ROWS;

  /** Over twice the rows that a transaction may have. More would not fit in one mapping. */
  private static final int MAX_SLOTS = 1 << 27;

  private final List<Type> types;
  private final int[] identity;
  private final long heapBytes;
  private final RisingKeys rising;
  private List<RowPage> pages = new ArrayList<>();

  /** The rows of the last page. */
  private @Nullable Batch last;

  /**
   * Open addressing: 32 bits of a row's hash, so that a probe seldom has to visit a wrong row, and
   * its position plus one; or 0. A row with no copies left keeps its slot.
   */
  private Longs slots = Longs.onHeap(MIN_SLOTS);

  /** Whether there are rows, and the slots have none. Several threads of a query may seek rows. */
  private volatile boolean isUnindexed;

  private int allRows;
  private int liveRows;
  private long allCopies;
  private long bytesOfFullPages;

  /** Written only so that the JIT keeps the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private long prefetched;

  RowSet(List<Type> types, int[] identity) {
    this(types, identity, TransactionSize.HEAP_BYTES);
  }

  RowSet(List<Type> types, int[] identity, long heapBytes) {
    this.heapBytes = heapBytes;
    this.types = types;
    this.identity = identity;
    this.rising = new RisingKeys(Arrays.stream(identity).mapToObj(types::get).toList(), true);
  }

  /** One whose rows are found by all of their columns. */
  static RowSet ofWholeRows(List<Type> types) {
    return new RowSet(types, IntStream.range(0, types.size()).toArray());
  }

  boolean isEmpty() {
    return liveRows == 0;
  }

  /** Not counting copies. */
  int size() {
    return liveRows;
  }

  long allCopies() {
    return allCopies;
  }

  /** What it takes on the heap. */
  long bytes() {
    return bytesOfFullPages
        + (last == null ? 0 : last.bytes())
        + (slots.isOnHeap() ? slots.bytes() : 0);
  }

  /** The position of the row with the given identity, or -1. */
  int find(Column[] probe, int row) {
    requireIndex();
    int position = isEmpty() ? -1 : positionIn(slots.get(slotOf(hashOf(probe, row), probe, row)));
    return position >= 0 && copiesAt(position) > 0 ? position : -1;
  }

  boolean contains(Column[] probe, int row) {
    return find(probe, row) >= 0;
  }

  long copies(Column[] probe, int row) {
    int position = find(probe, row);
    return position < 0 ? 0 : copiesAt(position);
  }

  long copiesAt(int position) {
    return pageAt(position).copies(position % PAGE_ROWS);
  }

  /** Adds copies of a row, given with the columns that identify it. */
  void add(Batch from, Column[] probe, int row, long copies) {
    requireIndex();
    rising.forget();
    allCopies += copies;
    int hash = hashOf(probe, row);
    int slot = slotOf(hash, probe, row);
    if (!addIfPresent(slot, copies)) {
      Batch page = openPage();
      page.append(from, row, copies);
      slots.set(slot, entry(hash, lastPageStart() + page.size() - 1));
      allRows++;
      liveRows++;
      makeRoom(0);
    }
  }

  /** Adds rows with positive weights, and gives the first that it had already, or -1. */
  int addAll(Batch rows) {
    boolean isPutOff =
        rising.areAllNew(rows, rows.columns(identity)) && (isUnindexed || allRows == 0);
    if (isPutOff) {
      isUnindexed = true;
    } else {
      requireIndex();
      makeRoom(rows.size());
    }
    allCopies += Picks.copies(rows);
    return appendAll(rows, !isPutOff);
  }

  /** Takes up to so many copies of a row, and says how many there were to take. */
  long take(Column[] probe, int row, long copies) {
    int position = find(probe, row);
    if (position < 0) {
      return 0;
    }
    long taken = Math.min(copies, copiesAt(position));
    pageAt(position).addCopies(position % PAGE_ROWS, -taken);
    allCopies -= taken;
    if (copiesAt(position) == 0) {
      liveRows--;
    }
    return taken;
  }

  void sendAll(BatchSink sink) {
    send(allColumns(), 1, sink);
  }

  /** Sends some columns of all rows, with their weights multiplied by {@code sign}. */
  void send(int[] columns, int sign, BatchSink sink) {
    for (RowPage page : pages) {
      sendLive(page.rows(columns), row -> true, sign, sink);
    }
  }

  /** Sends some columns of the rows with the given identities, each once. */
  void sendEach(Column[] probes, int count, int[] columns, BatchSink sink) {
    int[] positions =
        IntStream.range(0, count)
            .map(row -> find(probes, row))
            .filter(at -> at >= 0)
            .distinct()
            .toArray();
    Batch found = Batch.of(types).select(columns);
    for (int position : positions) {
      for (int i = 0; i < columns.length; i++) {
        pageAt(position).appendTo(found.column(i), columns[i], position % PAGE_ROWS);
      }
      found.endRow(copiesAt(position));
      if (found.isFull()) {
        sink.accept(found);
        found.clear();
      }
    }
    if (!found.isEmpty()) {
      sink.accept(found);
    }
  }

  /** Sends some columns of the rows that pass a test, which is made for each batch of them. */
  void sendWhere(Function<Batch, IntPredicate> tests, int[] columns, BatchSink sink) {
    for (RowPage page : pages) {
      Batch rows = page.rows(allColumns());
      sendLive(rows.select(columns), tests.apply(rows), 1, sink);
    }
  }

  static void sendLive(Batch rows, IntPredicate test, int sign, BatchSink sink) {
    int[] picked = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (rows.weight(row) > 0 && test.test(row)) {
        picked[count++] = row;
      }
    }
    Batch live = rows;
    if (count < rows.size() || sign != 1) {
      live = Batch.of(rows.types());
      live.gather(rows, picked, count);
      for (int row = 0; row < count; row++) {
        live.weights()[row] *= sign;
      }
    }
    if (count > 0) {
      sink.accept(live);
    }
  }

  private int[] allColumns() {
    return IntStream.range(0, types.size()).toArray();
  }

  private RowPage pageAt(int position) {
    return pages.get(position / PAGE_ROWS);
  }

  private int lastPageStart() {
    return (pages.size() - 1) * PAGE_ROWS;
  }

  private int appendAll(Batch rows, boolean indexes) {
    long longValueBytes = Arrays.stream(rows.columns()).mapToLong(Chunk::longValueBytes).sum();
    int mostRows = longValueBytes > 2L * Batch.TARGET_BYTES ? 1 : PAGE_ROWS;
    int firstRepeated = -1;
    for (int from = 0; from < rows.size(); ) {
      Batch page = openPage();
      int start = page.size();
      int count = Math.min(rows.size() - from, Math.min(mostRows, PAGE_ROWS - start));
      page.appendRange(rows, from, from + count);
      allRows += count;
      liveRows += count;
      int repeated = indexes ? index(page.select(identity), start, lastPageStart()) : -1;
      if (repeated >= 0 && firstRepeated < 0) {
        firstRepeated = from + repeated - start;
      }
      from += count;
    }
    return firstRepeated;
  }

  /**
   * Gives slots to a page's rows from one on. A row that was there already gets the copies of its
   * repetition instead.
   *
   * @return the first repetition, or -1
   */
  private int index(Batch identities, int from, int pageStart) {
    Column[] probe = identities.columns();
    long[] hashes = new long[identities.size() - from];
    if (from == 0) {
      Hashes.ofRows(probe, hashes.length, hashes);
    } else {
      Arrays.setAll(hashes, i -> Hashes.ofRow(probe, from + i));
    }
    prefetch(hashes);
    int firstRepeated = -1;
    for (int row = from; row < identities.size(); row++) {
      int hash = (int) hashes[row - from];
      int slot = slotOf(hash, probe, row);
      long copies = identities.weight(row);
      if (addIfPresent(slot, copies)) {
        pageAt(pageStart).addCopies(row, -copies);
        liveRows--;
        firstRepeated = firstRepeated < 0 ? row : firstRepeated;
      } else {
        slots.set(slot, entry(hash, pageStart + row));
      }
    }
    return firstRepeated;
  }

  /** Brings some slots into the cache, all at once rather than one miss at a time. */
  private void prefetch(long[] hashes) {
    long sum = 0;
    for (int i = 0; slots.length() >= UNCACHED_SLOTS && i < hashes.length; i++) {
      sum += slots.get((int) hashes[i] & (slots.length() - 1));
    }
    prefetched = sum;
  }

  private boolean addIfPresent(int slot, long copies) {
    int position = positionIn(slots.get(slot));
    boolean isPresent = position >= 0 && copiesAt(position) > 0;
    if (isPresent) {
      pageAt(position).addCopies(position % PAGE_ROWS, copies);
    }
    return isPresent;
  }

  private void requireIndex() {
    if (isUnindexed) {
      indexAll();
    }
  }

  private synchronized void indexAll() {
    if (isUnindexed) {
      slots = slotsFor(allRows);
      for (int i = 0; i < pages.size(); i++) {
        index(pages.get(i).rows(identity), 0, i * PAGE_ROWS);
      }
      isUnindexed = false;
    }
  }

  private Batch openPage() {
    return last == null || last.isFull() ? startPage() : last;
  }

  private Batch startPage() {
    TransactionSize.requireRows(liveRows);
    TransactionSize.requireBatches(pages.size());
    if (last != null && bytesOfFullPages + last.bytes() > heapBytes) {
      pages.set(pages.size() - 1, new RowPage.Packed(last));
    } else if (last != null) {
      bytesOfFullPages += last.bytes();
    }
    last = Batch.of(types);
    pages.add(new RowPage.OnHeap(last));
    return last;
  }

  private int slotOf(int hash, Column[] probe, int row) {
    int mask = slots.length() - 1;
    int slot = hash & mask;
    while (slots.get(slot) != 0
        && !(hashIn(slots.get(slot)) == hash && matches(positionIn(slots.get(slot)), probe, row))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean matches(int position, Column[] probe, int row) {
    for (int i = 0; i < probe.length; i++) {
      if (!pageAt(position).has(position % PAGE_ROWS, identity[i], probe[i], row)) {
        return false;
      }
    }
    return true;
  }

  /** Keeps half of the slots free. If many rows have no copies left, it forgets those. */
  private void makeRoom(int moreRows) {
    if (2 * (allRows + moreRows) <= slots.length()) {
      return;
    }
    Longs old = slots;
    if (old.length() < MAX_SLOTS && allRows - liveRows <= allRows / 4) {
      slots = slotsFor(allRows + moreRows);
      for (int slot = 0; slot < old.length(); slot++) {
        if (old.get(slot) != 0) {
          place(old.get(slot));
        }
      }
      return;
    }
    slots = slotsFor(liveRows + moreRows);
    List<RowPage> sparse = pages;
    pages = new ArrayList<>();
    last = null;
    allRows = 0;
    liveRows = 0;
    bytesOfFullPages = 0;
    for (RowPage page : sparse) {
      sendLive(page.rows(allColumns()), row -> true, 1, live -> appendAll(live, true));
    }
  }

  private Longs slotsFor(int rows) {
    int length = Math.max(MIN_SLOTS, Math.min(MAX_SLOTS, Integer.highestOneBit(3 * rows) << 1));
    return (long) length * Long.BYTES > heapBytes ? Scratch.longs(length) : Longs.onHeap(length);
  }

  private void place(long entry) {
    int mask = slots.length() - 1;
    int slot = hashIn(entry) & mask;
    while (slots.get(slot) != 0) {
      slot = (slot + 1) & mask;
    }
    slots.set(slot, entry);
  }

  private static int hashOf(Column[] columns, int row) {
    return (int) Hashes.ofRow(columns, row);
  }

  private static long entry(int hash, int position) {
    return ((long) hash << 32) | (position + 1);
  }

  private static int hashIn(long entry) {
    return (int) (entry >>> 32);
  }

  private static int positionIn(long entry) {
    return (int) entry - 1;
  }
}
