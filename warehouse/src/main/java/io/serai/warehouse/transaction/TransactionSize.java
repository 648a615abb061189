package io.serai.warehouse.transaction;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.memory.HeapShares;
import io.serai.core.memory.Scratch;

/** How large a session's transaction may grow. */
public final class TransactionSize {
  /** What one collection of rows keeps on the heap, before it goes on in scratch space. */
  public static final long HEAP_BYTES = HeapShares.part(32, Integer.MAX_VALUE);

  private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final int MAX_ROWS = 64_000_000;
  private static final int MAX_BATCHES = Integer.MAX_VALUE / Batch.TARGET_ROWS;

  private TransactionSize() {}

  /** Of one table, where equal rows of a table without a key count once. */
  public static void requireRows(long rows) {
    if (rows > MAX_ROWS) {
      throw refusal("one transaction changes over " + MAX_ROWS + " rows of a table");
    }
  }

  /** Only long values can fill so many with fewer rows than that. */
  static void requireBatches(int batches) {
    if (batches >= MAX_BATCHES) {
      throw refusal("one transaction changes too many long rows of a table");
    }
  }

  /** Takes what the transaction holds on the heap. */
  static void requireRoom(long bytes) {
    // The log must still be able to take it.
    if (bytes > HEAP_BYTES && Scratch.bytes() > Scratch.directory().toFile().getUsableSpace()) {
      throw SqlState.DISK_FULL
          .error("scratch space has taken half of the free disk, so this transaction cannot grow")
          .hint("Split the transaction, or free some space on the disk of the data folder.");
    }
    if (bytes > MAX_HEAP_BYTES) {
      throw refusal("the changes of one transaction exceed " + (MAX_HEAP_BYTES >> 20) + " MB")
          .hint("Split the transaction, or raise --memory: a quarter of the heap is the limit.");
    }
  }

  private static SeraiException refusal(String message) {
    return SqlState.PROGRAM_LIMIT_EXCEEDED.error(message).hint("Split the transaction.");
  }
}
