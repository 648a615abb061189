package io.serai.storage.chunk;

import io.serai.core.column.Column;
import io.serai.core.column.Words;
import io.serai.storage.encoding.Cells;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows with rising ids. Values never change: rows are appended until the chunk is sealed, and a
 * removal only leaves a stamp, which versions with an earlier stamp ignore.
 *
 * <p>Only the writer may use the methods that change a chunk, {@link #liveRows} and {@link
 * #longValueBytes}.
 */
public final class Chunk {
  private static final long[] NO_STAMPS = {};

  private final long serial;
  private final Shape shape;
  private final long firstId;

  /** Null while the ids have no gaps. */
  private final long @Nullable [] ids;

  private volatile ChunkColumns columns;
  private volatile int size;
  private volatile boolean sealed;

  /** By offset. A 0, or the end of the array, means that the row has not been removed. */
  private volatile long[] removedAt = NO_STAMPS;

  private int removed;

  /** How many rows the chunk's file holds. Only the thread that saves chunks uses it. */
  private int savedRows;

  private Chunk(
      long serial, Shape shape, long firstId, long @Nullable [] ids, ChunkColumns columns) {
    this.serial = serial;
    this.shape = shape;
    this.firstId = firstId;
    this.ids = ids;
    this.columns = columns;
  }

  /** An empty chunk for new rows, whose ids will count up from {@code firstId}. */
  public static Chunk tail(long serial, Shape shape, long firstId, int capacity, int maxRows) {
    return new Chunk(
        serial, shape, firstId, null, new MemoryColumns(shape.types().size(), capacity, maxRows));
  }

  /** An empty chunk for the rows with the given ids, which must then be appended in that order. */
  public static Chunk forIds(long serial, Shape shape, long[] ids) {
    ChunkColumns columns = new MemoryColumns(shape.types().size(), ids.length, ids.length);
    boolean gapless = ids[ids.length - 1] - ids[0] == ids.length - 1;
    return new Chunk(serial, shape, ids[0], gapless ? null : ids, columns);
  }

  /** The first rows of a file. */
  static Chunk stored(long serial, Shape shape, ChunkFile file, int rows) {
    Chunk chunk = new Chunk(serial, shape, file.firstId(), file.readIds(), file);
    chunk.size = rows;
    chunk.savedRows = rows;
    chunk.seal();
    return chunk;
  }

  /** The chunk's name, unique in its store. */
  public long serial() {
    return serial;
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
    return columns.longValueBytes();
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
    return (long) size * shape.types().size() * Long.BYTES + longValueBytes();
  }

  public long id(int offset) {
    return ids == null ? firstId + offset : ids[offset];
  }

  /** The number of rows with a lower id, which for a row of this chunk is its offset. */
  public int rowsBefore(long id) {
    if (ids == null) {
      return (int) Math.max(0, Math.min(size, id - firstId));
    }
    int found = Arrays.binarySearch(ids, id);
    return found < 0 ? -found - 1 : found;
  }

  public Cells cells(int column) {
    return columns.cells(column);
  }

  /** Null where they are not known. */
  public @Nullable Extremes extremes(int column) {
    return columns.extremes(column);
  }

  public long copies(int offset) {
    return shape.isBag() ? cells(shape.copies()).word(offset) : 1;
  }

  /** In a bag, the id that the row was first stored under. */
  public long origin(int offset) {
    return id(offset) - cells(shape.age()).word(offset);
  }

  /** Whether the version with the given stamp, if it has reached the row, still holds it. */
  public boolean isLive(int offset, long stamp) {
    return isLive(removedAt, offset, stamp);
  }

  /**
   * Lists the offsets in a range that are live at a stamp.
   *
   * @return where the list ends, having started at {@code at}
   */
  public int listLive(int from, int to, long stamp, int[] offsets, int at) {
    long[] stamps = removedAt;
    int end = at;
    for (int offset = from; offset < to; offset++) {
      offsets[end] = offset;
      end += isLive(stamps, offset, stamp) ? 1 : 0;
    }
    return end;
  }

  /** Reads a row's stamp and some of its words, only to bring them into the cache. */
  public long touch(int[] positions, int offset) {
    long[] stamps = removedAt;
    long read = offset < stamps.length ? stamps[offset] : 0;
    for (int position : positions) {
      read += cells(position).word(offset);
    }
    return read;
  }

  /** Appends {@code rows[from..to)} of the source. */
  public void append(Column[] source, int[] rows, int from, int to) {
    int offset = size;
    ((MemoryColumns) columns).append(offset, source, rows, from, to);
    size = offset + to - from;
  }

  public void remove(int offset, long stamp) {
    long[] stamps = removedAt;
    if (offset >= stamps.length) {
      stamps = Arrays.copyOf(stamps, sealed ? size : Math.max(size, 2 * stamps.length));
      removedAt = stamps;
    }
    stamps[offset] = stamp;
    removed++;
  }

  public void seal() {
    sealed = true;
  }

  Shape shape() {
    return shape;
  }

  long @Nullable [] ids() {
    return ids;
  }

  boolean isSealed() {
    return sealed;
  }

  int savedRows() {
    return savedRows;
  }

  void saved(int rows) {
    savedRows = rows;
  }

  /** Gives up the memory. Readers that are under way finish with it. */
  void readFrom(ChunkFile file) {
    columns = file;
  }

  /** Less one and without its sign, a 0 lies beyond every stamp. That saves a branch. */
  private static boolean isLive(long[] stamps, int offset, long stamp) {
    return offset >= stamps.length || ((stamps[offset] - 1) & Long.MAX_VALUE) >= stamp;
  }
}
