package io.serai.storage;

import io.serai.storage.table.ChunkLimits;

/**
 * The sizes at which a store takes its next step. None of them is part of the format.
 *
 * @param recordBytes how much of a commit is buffered before it goes to the log
 * @param segmentBytes when the log moves on to a new file
 * @param checkpointBytes how much is logged between the starts of two checkpoints
 * @param unsavedBytes how much of the sealed chunks may wait for their files before the writer does
 * @param stagedBytes how much of one transaction's staged edits stays in memory
 */
record Limits(
    ChunkLimits chunk,
    int recordBytes,
    long segmentBytes,
    long checkpointBytes,
    int unsavedBytes,
    long stagedBytes) {

  static final Limits DEFAULT =
      new Limits(
          new ChunkLimits(32 << 10, 8 << 20),
          1 << 20,
          16 << 20,
          64 << 20,
          (int) Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8),
          8 << 20);
}
