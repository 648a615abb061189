package io.serai.storage.table;

import io.serai.storage.chunk.Chunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's chunks in the order of their ids. Versions share a list until a chunk comes or goes.
 */
final class ChunkList {
  private final List<Chunk> chunks;
  private final long[] firstIds;

  ChunkList(List<Chunk> chunks) {
    this.chunks = List.copyOf(chunks);
    this.firstIds = chunks.stream().mapToLong(Chunk::firstId).toArray();
  }

  List<Chunk> all() {
    return chunks;
  }

  /** The chunks that may hold the given id or a higher one. */
  List<Chunk> from(long id) {
    return chunks.subList(Math.max(0, indexOf(id)), chunks.size());
  }

  /** The chunks that may hold an id in a range, which ends before {@code toId}. */
  List<Chunk> between(long fromId, long toId) {
    return chunks.subList(Math.max(0, indexOf(fromId)), indexOf(toId - 1) + 1);
  }

  /** The rows in such a range, with those that are removed but not yet compacted away. */
  long countStored(long fromId, long toId) {
    long rows = 0;
    for (Chunk chunk : between(fromId, toId)) {
      rows += chunk.rowsBefore(toId) - chunk.rowsBefore(fromId);
    }
    return rows;
  }

  /** The chunk of a row that is known to be here. */
  Chunk holding(long id) {
    return chunks.get(indexOf(id));
  }

  /** The only chunk that could hold a row, if there is one. */
  @Nullable Chunk around(long id) {
    int index = indexOf(id);
    return index < 0 ? null : chunks.get(index);
  }

  /** The chunk of a row that is live at a stamp, or null. Takes any id that has been given out. */
  @Nullable Chunk live(long id, long stamp) {
    Chunk chunk = around(id);
    if (chunk == null) {
      return null;
    }
    int offset = chunk.rowsBefore(id);
    return offset < chunk.size() && chunk.id(offset) == id && chunk.isLive(offset, stamp)
        ? chunk
        : null;
  }

  ChunkList with(Chunk last) {
    List<Chunk> longer = new ArrayList<>(chunks);
    longer.add(last);
    return new ChunkList(longer);
  }

  private int indexOf(long id) {
    int found = Arrays.binarySearch(firstIds, id);
    return found < 0 ? -found - 2 : found;
  }
}
