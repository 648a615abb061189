package io.serai.storage;

import io.serai.core.memory.HeapShares;
import io.serai.storage.table.ChunkLimits;

/**
 * The sizes at which a store takes its next step. None of them is part of the format.
 *
 * @param recordBytes how much of a commit is buffered before it goes to the log
 * @param segmentBytes when the log moves on to a new file
 * @param checkpointBytes how much is logged between the starts of two checkpoints
 * @param openBytes how much the chunks that tables are still filling may take together
 * @param unsavedBytes how much of the sealed chunks may wait for their files before the writer does
 * @param stagedBytes how much of one transaction's staged edits stays in memory
 */
record Limits(
    ChunkLimits chunk,
    int recordBytes,
    long segmentBytes,
    long checkpointBytes,
    long openBytes,
    int unsavedBytes,
    long stagedBytes) {

  /** Several buffers of this size are in use at once, each of which may double as it grows. */
  private static final int BUFFER_BYTES = HeapShares.part(128, 8 << 20);

  /** A run takes 12 bytes a row, and is written at random places while it is built. */
  private static final int RUN_ROWS = HeapShares.part(128, 8 << 20);

  /** At up to 43 bytes each, they take a twelfth of the heap. */
  private static final int RECENT_KEYS = HeapShares.part(512, Integer.MAX_VALUE);

  static final Limits DEFAULT =
      new Limits(
          new ChunkLimits(32 << 10, BUFFER_BYTES, RUN_ROWS, RECENT_KEYS, HeapShares.TABLES),
          1 << 20,
          16 << 20,
          64 << 20,
          HeapShares.part(10, Integer.MAX_VALUE),
          HeapShares.part(16, 256 << 20),
          BUFFER_BYTES);
}
