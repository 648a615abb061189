package io.serai.storage.table;

import io.serai.core.column.Column;
import io.serai.storage.chunk.Chunk;
import io.serai.storage.chunk.Field;
import io.serai.storage.chunk.Shape;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Pulls what the next few edits will read into the processor's cache. An edit of a large table
 * misses it several times in a row: at the slot, at each key column and at the removal stamp. In
 * these loops no read waits for another, so the misses of a whole group overlap.
 */
final class Prefetcher {
  static final int GROUP_ROWS = 64;

  private static final int TRIAL_ROWS = 8;

  private final KeyIndex index;
  private final Field[] key;
  private final @Nullable Chunk[] chunks = new Chunk[GROUP_ROWS];
  private final int[] offsets = new int[GROUP_ROWS];

  /** The compiler would drop reads whose values go nowhere. */
  @SuppressWarnings("UnusedVariable")
  private long sum;

  Prefetcher(KeyIndex index, Shape shape) {
    this.index = index;
    this.key = shape.keyFields();
  }

  void fetchSlots(long[] hashes, int from, int to) {
    long read = 0;
    for (int row = from; row < to; row++) {
      read += index.touch(hashes[row]);
    }
    sum += read;
  }

  void fetchSlots(RunFinder runs, Column[] keys, long[] hashes, int from, int to) {
    long read = 0;
    for (int row = from; row < to; row++) {
      read += runs.touch(hashes[row], keys, row);
    }
    sum += read;
  }

  /** Fetches the slots of at most a group of hashes, and then the rows that they lead to. */
  void fetchRows(RowStore rows, long[] hashes, int from, int to) {
    fetchSlots(hashes, from, to);
    fetchFound(rows, from, to, row -> index.find(hashes[row], any -> true));
  }

  /** The same for the runs of an index. */
  void fetchRows(RowStore rows, RunFinder runs, Column[] keys, long[] hashes, int from, int to) {
    fetchSlots(runs, keys, hashes, from, to);
    fetchFound(rows, from, to, row -> runs.find(hashes[row], keys, row, any -> true));
  }

  private void fetchFound(RowStore rows, int from, int to, IntToLongFunction likelyId) {
    int found = 0;
    // A group that starts with new keys is taken for a load, which reads no rows.
    for (int row = from; row < to && (found > 0 || row < from + TRIAL_ROWS); row++) {
      long id = likelyId.applyAsLong(row);
      // A row that is inherited or in a run may have been removed, and compacted away.
      Chunk chunk = id != KeyIndex.NONE && id < rows.nextId() ? rows.chunks().around(id) : null;
      if (chunk != null) {
        chunks[found] = chunk;
        offsets[found++] = Math.min(chunk.rowsBefore(id), chunk.size() - 1);
      }
    }
    long read = 0;
    for (int i = 0; i < found; i++) {
      Chunk chunk = chunks[i];
      read += chunk == null ? 0 : chunk.touch(key, offsets[i]);
    }
    sum += read;
    Arrays.fill(chunks, 0, found, null);
  }
}
