package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Shape;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The writer's view of a table's chunks. Every new row gets the next id and keeps it for life,
 * whichever chunk compaction moves it to.
 */
final class RowStore {
  private static final int FIRST_CAPACITY = 8;

  private final Shape shape;
  private final ChunkLimits limits;
  private final ChunkKeeper keeper;
  private final int[] variableWidth;
  private ChunkList chunks;
  private @Nullable Chunk tail;
  private long nextId;
  private boolean wantsCompaction;

  RowStore(Shape shape, ChunkLimits limits, ChunkKeeper keeper, List<Chunk> chunks, long nextId) {
    this.shape = shape;
    this.limits = limits;
    this.keeper = keeper;
    this.variableWidth =
        IntStream.range(0, shape.width())
            .filter(i -> shape.types().get(i).kind().isVariableWidth())
            .toArray();
    this.chunks = new ChunkList(chunks);
    this.nextId = nextId;
    // Each start seals the tail, however short.
    this.wantsCompaction = chunks.size() > 1;
  }

  ChunkList chunks() {
    return chunks;
  }

  long nextId() {
    return nextId;
  }

  /** Appends the first {@code count} of the given rows. */
  void append(Column[] source, int[] rows, int count) {
    for (int from = 0; from < count; ) {
      Chunk chunk = tail == null ? startTail(FIRST_CAPACITY) : tail;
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
    chunk.remove(offset, stamp);
    wantsCompaction |= Compaction.isMostlyDead(chunk) && (chunk != tail || isWorthSealing(chunk));
  }

  /** Drops removed rows where they have come to outnumber the others. */
  void compact() {
    if (!wantsCompaction) {
      return;
    }
    if (tail != null && Compaction.isMostlyDead(tail) && isWorthSealing(tail)) {
      sealTail(tail);
    }
    List<Chunk> all = chunks.all();
    List<Chunk> sealed = tail == null ? all : all.subList(0, all.size() - 1);
    List<Chunk> compacted = new Compaction(shape, limits, keeper).run(sealed);
    if (tail != null) {
      compacted.add(tail);
    }
    chunks = new ChunkList(compacted);
    wantsCompaction = false;
  }

  private boolean isWorthSealing(Chunk chunk) {
    return chunk.size() >= limits.fewRows();
  }

  private Chunk startTail(int capacity) {
    Chunk chunk = Chunk.tail(keeper.nextSerial(), shape, nextId, capacity, limits.rows());
    chunks = chunks.with(chunk);
    tail = chunk;
    return chunk;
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
    for (int i = from; i < end; i++) {
      for (int position : variableWidth) {
        room -= Chunk.longValueBytes(source[position].word(rows[i]));
      }
      if (room <= 0) {
        return i + 1;
      }
    }
    return end;
  }
}
