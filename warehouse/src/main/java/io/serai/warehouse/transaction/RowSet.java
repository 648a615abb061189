package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;
import io.serai.core.column.Hashes;
import io.serai.core.memory.Longs;
import io.serai.core.memory.Scratch;
import io.serai.core.type.Type;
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
  private List<RowPage> pages = new ArrayList<>();

  /** The rows of the last page. */
  private @Nullable Batch last;

  /**
   * Open addressing: 32 bits of a row's hash, so that a probe seldom has to visit a wrong row, and
   * its position plus one; or 0. A row with no copies left keeps its slot.
   */
  private Longs slots = Longs.onHeap(MIN_SLOTS);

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
  }

  /** One whose rows are found by all of their columns. */
  static RowSet ofWholeRows(List<Type> types) {
    return new RowSet(types, IntStream.range(0, types.size()).toArray());
  }

  boolean isEmpty() {
    return liveRows == 0;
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
    int position = isEmpty() ? -1 : positionIn(slots.get(slotOf(hashOf(probe, row), probe, row)));
    return position >= 0 && copiesAt(position) > 0 ? position : -1;
  }

  /** Brings the slots of some rows into the cache, all at once rather than one miss at a time. */
  void prefetch(Column[] probe, int rows) {
    if (slots.length() >= UNCACHED_SLOTS) {
      int[] wanted = new int[rows];
      Arrays.setAll(wanted, row -> hashOf(probe, row) & (slots.length() - 1));
      long sum = 0;
      for (int slot : wanted) {
        sum += slots.get(slot);
      }
      prefetched = sum;
    }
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
    allCopies += copies;
    int hash = hashOf(probe, row);
    int slot = slotOf(hash, probe, row);
    int position = positionIn(slots.get(slot));
    if (position >= 0 && copiesAt(position) > 0) {
      pageAt(position).addCopies(position % PAGE_ROWS, copies);
      return;
    }
    slots.set(slot, entry(hash, append(from, row, copies)));
    liveRows++;
    if (2 * allRows > slots.length()) {
      rebuild();
    }
  }

  void addAll(Batch rows) {
    Column[] identities = rows.columns(identity);
    for (int row = 0; row < rows.size(); row++) {
      add(rows, identities, row, rows.weight(row));
    }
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
      if (sign == 1 && liveRows == allRows) {
        sink.accept(page.rows(columns));
      } else {
        sendLive(page.rows(columns), row -> true, sign, sink);
      }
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
    Batch live = Batch.of(rows.types());
    for (int row = 0; row < rows.size(); row++) {
      if (rows.weight(row) > 0 && test.test(row)) {
        live.append(rows, row, sign * rows.weight(row));
      }
    }
    if (!live.isEmpty()) {
      sink.accept(live);
    }
  }

  private int[] allColumns() {
    return IntStream.range(0, types.size()).toArray();
  }

  private RowPage pageAt(int position) {
    return pages.get(position / PAGE_ROWS);
  }

  private int append(Batch from, int row, long copies) {
    Batch open = last == null || last.isFull() ? startPage() : last;
    open.append(from, row, copies);
    allRows++;
    return (pages.size() - 1) * PAGE_ROWS + open.size() - 1;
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

  /** Forgets the rows with no copies left, and makes room for as many again as remain. */
  private void rebuild() {
    Longs old = slots;
    int length = Math.max(MIN_SLOTS, Math.min(MAX_SLOTS, Integer.highestOneBit(3 * liveRows) << 1));
    slots = (long) length * Long.BYTES > heapBytes ? Scratch.longs(length) : Longs.onHeap(length);
    if (liveRows == allRows) {
      IntStream.range(0, old.length())
          .mapToLong(old::get)
          .filter(entry -> entry != 0)
          .forEach(this::place);
      return;
    }
    List<RowPage> sparse = pages;
    pages = new ArrayList<>();
    last = null;
    allRows = 0;
    bytesOfFullPages = 0;
    for (RowPage page : sparse) {
      Batch batch = page.rows(allColumns());
      Column[] identities = batch.columns(identity);
      for (int row = 0; row < batch.size(); row++) {
        if (batch.weight(row) > 0) {
          place(entry(hashOf(identities, row), append(batch, row, batch.weight(row))));
        }
      }
    }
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
