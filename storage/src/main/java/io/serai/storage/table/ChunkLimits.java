package io.serai.storage.table;

import io.serai.core.memory.Allowance;

/**
 * When a chunk is full, and how much of a table stays on the heap.
 *
 * @param bytes of the values that are too long for their words
 * @param runRows how many rows one run of the key index may have
 * @param recentKeys how many rows of all tables may be indexed outside runs
 */
public record ChunkLimits(int rows, long bytes, int runRows, long recentKeys, Allowance memory) {
  /** Below this size, it does not pay to compact the tail. */
  int fewRows() {
    return Math.max(1, rows / 32);
  }
}
