package io.serai.storage.table;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.table.Layout;
import io.serai.core.value.Value;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The writer's view of a table's chunks. Every new row gets the next id and keeps it for life,
 * whichever chunk compaction moves it to.
 */
final class RowStore {
  private static final int FIRST_CAPACITY = 8;

  private final ChunkLimits limits;
  private final ChunkKeeper keeper;
  private Shape shape;
  private ChunkList chunks;
  private @Nullable Chunk tail;
  private long nextId;
  private boolean wantsCompaction;

  /** The rows that have been added or removed since {@link #compact}. */
  private long edits;

  /** Whether the last chunk was sealed before it was full. */
  private boolean endsShort;

  RowStore(Shape shape, ChunkLimits limits, ChunkKeeper keeper, List<Chunk> chunks, long nextId) {
    this.shape = shape;
    this.limits = limits;
    this.keeper = keeper;
    this.chunks = new ChunkList(chunks);
    this.nextId = nextId;
    // Each start seals the tail, however short.
    this.wantsCompaction = chunks.size() > 1;
  }

  Shape shape() {
    return shape;
  }

  ChunkLimits limits() {
    return limits;
  }

  ChunkList chunks() {
    return chunks;
  }

  long nextId() {
    return nextId;
  }

  Shape nextShape(Layout layout, Map<Integer, Value> fill) {
    return shape.reshaped(layout, fill, keeper.nextSerial());
  }

  /** Takes sealed chunks, in place of none. */
  void adopt(List<Chunk> sealed, long idLimit) {
    chunks = new ChunkList(sealed);
    nextId = idLimit;
  }

  /** Stores new rows in another shape, and so in another chunk. */
  void reshape(Shape next) {
    sealShort();
    shape = next;
  }

  /** The rows at the latest stamp, in chunks that share their values with these. */
  RowStore frozen(Shape frozenShape, long stamp) {
    sealShort();
    List<Chunk> frozen = new ArrayList<>();
    long id = Table.FIRST_ID;
    for (Chunk chunk : chunks.all()) {
      if (chunk.liveRows() > 0) {
        frozen.add(chunk.frozen(id, stamp));
        id += chunk.size();
      }
    }
    return new RowStore(frozenShape, limits, keeper, frozen, id);
  }

  /** See {@link Table#adoptScrubbedFiles}. */
  boolean adoptScrubbedFiles() {
    List<Chunk> scrubbed = chunks.all().stream().map(Chunk::scrubbed).toList();
    boolean changed = !scrubbed.equals(chunks.all());
    if (changed) {
      chunks = new ChunkList(scrubbed);
    }
    return changed;
  }

  /** Appends the first {@code count} of the given rows. */
  void append(Column[] source, int[] rows, int count) {
    edits += count;
    for (int from = 0; from < count; ) {
      Chunk chunk = tail == null ? startTail(capacityFor(count)) : tail;
      int to = endOfFit(chunk, source, rows, from, count);
      chunk.append(source, rows, from, to);
      nextId += to - from;
      from = to;
      if (chunk.size() == limits.rows() || chunk.longValueBytes() >= limits.bytes()) {
        sealTail(chunk);
        keeper.sealed(chunk);
        // A table that has filled one chunk is likely to fill the next.
        if (from < count) {
          startTail(chunk.size());
        }
      }
    }
  }

  void remove(Chunk chunk, int offset, long stamp) {
    chunk.remove(offset, stamp, limits.memory());
    edits++;
    wantsCompaction |= Compaction.isMostlyDead(chunk) && (chunk != tail || isWorthSealing(chunk));
  }

  /** Drops removed rows where they have come to outnumber the others. */
  void compact() {
    long recentEdits = edits;
    edits = 0;
    if (!wantsCompaction) {
      return;
    }
    if (tail != null && Compaction.isMostlyDead(tail) && isWorthSealing(tail)) {
      sealTail(tail);
    }
    List<Chunk> all = chunks.all();
    List<Chunk> sealed = tail == null ? all : all.subList(0, all.size() - 1);
    Compaction compaction = new Compaction(shape, limits, keeper);
    List<Chunk> compacted = compaction.run(sealed, recentEdits);
    if (tail != null) {
      compacted.add(tail);
    }
    chunks = new ChunkList(compacted);
    wantsCompaction = compaction.isUnfinished();
  }

  /** Full batches into a table that has filled a chunk are likely to fill the next. */
  private int capacityFor(int count) {
    return count >= Batch.TARGET_ROWS && nextId > limits.rows() && !endsShort
        ? limits.rows()
        : FIRST_CAPACITY;
  }

  private boolean isWorthSealing(Chunk chunk) {
    return chunk.size() >= limits.fewRows();
  }

  private Chunk startTail(int capacity) {
    Chunk chunk = Chunk.tail(keeper.nextSerial(), shape, nextId, capacity, limits.rows());
    chunks = chunks.with(chunk);
    tail = chunk;
    // Short chunks are joined at the cost of the edits that follow them.
    wantsCompaction |= endsShort;
    endsShort = false;
    return chunk;
  }

  /** Lets go of all chunks once no row is left, so that no later row keeps one of them on disk. */
  void emptied() {
    sealShort();
    wantsCompaction = true;
  }

  long tailBytes() {
    return tail == null ? 0 : tail.reservedBytes();
  }

  void evictTail() {
    sealShort(keeper::evict);
  }

  private void sealShort() {
    sealShort(keeper::sealed);
  }

  private void sealShort(Consumer<Chunk> taker) {
    Chunk chunk = tail;
    if (chunk != null) {
      chunk.seal();
      tail = null;
      endsShort = true;
      taker.accept(chunk);
    }
  }

  private void sealTail(Chunk chunk) {
    chunk.seal();
    tail = null;
    wantsCompaction |= Compaction.isMostlyDead(chunk);
  }

  /** The end of the rows that fill the chunk, or {@code count} if they all fit. */
  private int endOfFit(Chunk chunk, Column[] source, int[] rows, int from, int count) {
    int end = Math.min(count, from + limits.rows() - chunk.size());
    long room = limits.bytes() - chunk.longValueBytes();
    if (longValueBytes(source, rows, from, end) < room) {
      return end;
    }
    int fitting = from;
    for (; room > 0; fitting++) {
      room -= longValueBytes(source, rows, fitting, fitting + 1);
    }
    return fitting;
  }

  private static long longValueBytes(Column[] source, int[] rows, int from, int to) {
    long bytes = 0;
    for (Column column : source) {
      if (column.usesHeap()) {
        long[] words = column.words();
        for (int i = from; i < to; i++) {
          bytes += Chunk.longValueBytes(words[rows[i]]);
        }
      }
    }
    return bytes;
  }
}
