package io.serai.storage.chunk;

import com.google.common.base.Suppliers;
import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.core.memory.Allowance;
import io.serai.core.memory.Longs;
import io.serai.storage.encoding.Cells;
import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows with rising ids. Values never change: rows are appended until the chunk is sealed, and a
 * removal only leaves a stamp, which versions with an earlier stamp ignore.
 *
 * <p>Only the writer may use the methods that change a chunk, {@link #liveRows}, {@link
 * #reservedBytes} and {@link #longValueBytes}.
 */
public final class Chunk {
  /** The stamp at which every removal so far counts. */
  public static final long LATEST = Long.MAX_VALUE;

  private final ChunkBody body;
  private final long firstId;

  /** Null while the ids have no gaps. */
  private final @Nullable Longs ids;

  /** In a frozen table, the offsets of the rows that it never held. It has no stamps. */
  private final @Nullable Supplier<BitSet> absent;

  private volatile int size;
  private volatile boolean sealed;

  /** By offset. A 0, or the end of the array, means that the row has not been removed. */
  private volatile Longs removedAt = Longs.EMPTY;

  private int removed;

  private Chunk(
      ChunkBody body, long firstId, @Nullable Longs ids, @Nullable Supplier<BitSet> absent) {
    this.body = body;
    this.firstId = firstId;
    this.ids = ids;
    this.absent = absent;
  }

  /** An empty chunk for new rows, whose ids will count up from {@code firstId}. */
  public static Chunk tail(long serial, Shape shape, long firstId, int capacity, int maxRows) {
    MemoryColumns columns =
        new MemoryColumns(shape, shape.fields(), firstId, null, capacity, maxRows);
    return new Chunk(new ChunkBody(serial, columns), firstId, null, null);
  }

  /**
   * An empty chunk for some columns of the rows with the given ids, which must then be appended in
   * that order.
   */
  public static Chunk forIds(
      long serial, Shape shape, Field[] fields, long[] ids, Allowance memory) {
    long[] listed = ids[ids.length - 1] - ids[0] == ids.length - 1 ? null : ids;
    MemoryColumns columns =
        new MemoryColumns(shape, fields, ids[0], listed, ids.length, ids.length);
    return new Chunk(new ChunkBody(serial, columns), ids[0], kept(listed, memory), null);
  }

  /** The first rows of a file. */
  static Chunk stored(ChunkBody body, ChunkFile file, int rows, Allowance memory) {
    return new Chunk(body, file.firstId(), kept(file.readIds(), memory), null).sealedWith(rows, 0);
  }

  static Chunk frozen(ChunkBody body, long firstId, int rows, int gone, Supplier<BitSet> absent) {
    return new Chunk(body, firstId, null, gone == 0 ? null : absent).sealedWith(rows, gone);
  }

  /**
   * A sealed chunk's rows at the latest stamp, with ids that count up from a given one. Its first
   * reader or checkpoint turns the stamps into a bitmap.
   */
  public Chunk frozen(long newFirstId, long stamp) {
    Longs stamps = removedAt;
    return frozen(
        body,
        newFirstId,
        size,
        removed,
        absent != null ? absent : Suppliers.memoize(() -> removed(stamps, stamps.length(), stamp)));
  }

  /** A chunk to take the place of this sealed one, if its file has been scrubbed; else this. */
  public Chunk scrubbed() {
    ChunkBody latest = body.latest();
    if (latest == body) {
      return this;
    }
    Chunk chunk = new Chunk(latest, firstId, ids, absent);
    chunk.removedAt = removedAt;
    return chunk.sealedWith(size, removed);
  }

  /** The name of the chunk's values, unique in its store. */
  public long serial() {
    return body.serial();
  }

  public long firstId() {
    return firstId;
  }

  public int size() {
    return size;
  }

  public int liveRows() {
    return size - removed;
  }

  public long longValueBytes() {
    return body.columns().longValueBytes();
  }

  /** The size of the values of a column that are too long for their words. */
  public static long longValueBytes(Column column) {
    long bytes = 0;
    for (int row = 0; column.usesHeap() && row < column.size(); row++) {
      bytes += longValueBytes(column.word(row));
    }
    return bytes;
  }

  /** The same for one variable-width value. */
  public static int longValueBytes(long word) {
    return Words.inHeap(word) ? Words.length(word) : 0;
  }

  /** The memory that the rows take until they are saved. */
  public long bytes() {
    return (long) size * body.columns().slots().count() * Long.BYTES + longValueBytes();
  }

  /** The same with the room for more rows, or 0 once it is read from a file. */
  public long reservedBytes() {
    return body.columns() instanceof MemoryColumns values ? values.reservedBytes() : 0;
  }

  /**
   * The size of its file or, without the long values that only the writer may count, of its memory.
   */
  public long storedBytes() {
    ChunkColumns columns = body.columns();
    return columns instanceof ChunkFile file
        ? file.size()
        : (long) size * columns.slots().count() * Long.BYTES;
  }

  /** As {@link #bytes}, or 0 once it is read from its file. Other threads may get an old figure. */
  public long memoryBytes() {
    return body.columns() instanceof ChunkFile ? 0 : bytes();
  }

  public long id(int offset) {
    return ids == null ? firstId + offset : ids.get(offset);
  }

  /** The number of rows with a lower id, which for a row of this chunk is its offset. */
  public int rowsBefore(long id) {
    if (ids == null) {
      return (int) Math.max(0, Math.min(size, id - firstId));
    }
    int low = 0;
    for (int high = ids.length(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (ids.get(middle) < id) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Whether a column is stored here. If not, every row has its fill. */
  public boolean has(Field field) {
    return body.columns().slots().positionOf(field) != Slots.ABSENT;
  }

  public Cells cells(Field field) {
    ChunkColumns columns = body.columns();
    int position = columns.slots().positionOf(field);
    return position == Slots.ABSENT ? field.fill() : columns.cells(position, field.type());
  }

  /** Null where they are not known. */
  public @Nullable Extremes extremes(Field field) {
    ChunkColumns columns = body.columns();
    int position = columns.slots().positionOf(field);
    return position == Slots.ABSENT || serial() < field.orderedFrom()
        ? null
        : columns.extremes(position, field.type());
  }

  /** At least the first {@code count} zones of a column, all of whose rows must be there. */
  public Zones zones(Field field, int count) {
    return body.zones(field, cells(field), count);
  }

  /** Whether the version with the given stamp, if it has reached the row, still holds it. */
  public boolean isLive(int offset, long stamp) {
    return absent == null ? isLive(removedAt, offset, stamp) : !absent.get().get(offset);
  }

  /** Which of the first rows are not live at a stamp. The caller must not change it. */
  public BitSet removed(int rows, long stamp) {
    return absent == null ? removed(removedAt, rows, stamp) : absent.get();
  }

  /**
   * Lists the offsets in a range that are live at a stamp.
   *
   * @return where the list ends, having started at {@code at}
   */
  public int listLive(int from, int to, long stamp, int[] offsets, int at) {
    Longs stamps = removedAt;
    int end = at;
    if (absent != null) {
      BitSet gone = absent.get();
      for (int offset = gone.nextClearBit(from);
          offset < to;
          offset = gone.nextClearBit(offset + 1)) {
        offsets[end++] = offset;
      }
      return end;
    }
    if (from >= stamps.length()) {
      for (int i = 0; i < to - from; i++) {
        offsets[at + i] = from + i;
      }
      return at + Math.max(0, to - from);
    }
    for (int offset = from; offset < to; offset++) {
      offsets[end] = offset;
      end += isLive(stamps, offset, stamp) ? 1 : 0;
    }
    return end;
  }

  /** Reads a row's stamp and some of its words, only to bring them into the cache. */
  public long touch(Field[] fields, int offset) {
    Longs stamps = removedAt;
    long read = offset < stamps.length() ? stamps.get(offset) : 0;
    for (Field field : fields) {
      read += cells(field).word(offset);
    }
    return read;
  }

  /** Appends {@code rows[from..to)} of the source. */
  public void append(Column[] source, int[] rows, int from, int to) {
    int offset = size;
    ((MemoryColumns) body.columns()).append(offset, source, rows, from, to);
    size = offset + to - from;
  }

  public void remove(int offset, long stamp, Allowance memory) {
    Longs stamps = removedAt;
    if (offset >= stamps.length()) {
      stamps = memory.longs(sealed ? size : Math.max(size, 2 * stamps.length()));
      stamps.copyFrom(removedAt, removedAt.length());
      removedAt = stamps;
    }
    stamps.set(offset, stamp);
    removed++;
  }

  public void seal() {
    sealed = true;
  }

  ChunkBody body() {
    return body;
  }

  boolean isSealed() {
    return sealed;
  }

  private static @Nullable Longs kept(long @Nullable [] ids, Allowance memory) {
    if (ids == null) {
      return null;
    }
    Longs kept = memory.longs(ids.length);
    for (int i = 0; i < ids.length; i++) {
      kept.set(i, ids[i]);
    }
    return kept;
  }

  private Chunk sealedWith(int rows, int gone) {
    size = rows;
    removed = gone;
    seal();
    return this;
  }

  private static BitSet removed(Longs stamps, int rows, long stamp) {
    BitSet removed = new BitSet(0);
    for (int offset = Math.min(rows, stamps.length()) - 1; offset >= 0; offset--) {
      if (!isLive(stamps, offset, stamp)) {
        removed.set(offset);
      }
    }
    return removed;
  }

  /** Less one and without its sign, a 0 lies beyond every stamp. That saves a branch. */
  private static boolean isLive(Longs stamps, int offset, long stamp) {
    return offset >= stamps.length() || ((stamps.get(offset) - 1) & Long.MAX_VALUE) >= stamp;
  }
}
