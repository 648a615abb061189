package io.serai.storage.table;

/**
 * When a chunk is full.
 *
 * @param bytes of the values that are too long for their words
 */
public record ChunkLimits(int rows, long bytes) {
  /** Below this size, it does not pay to compact the tail. */
  int fewRows() {
    return Math.max(1, rows / 32);
  }
}
