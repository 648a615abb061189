package io.serai.maintenance.view;

import io.serai.core.column.Batch;
import io.serai.core.error.SqlState;
import io.serai.maintenance.state.StateStore;
import io.serai.storage.Commit;

/**
 * Keeps a view's stored rows within what the store can count and the disk can hold. Past either,
 * the commit itself would fail, and again after each restart.
 */
final class ViewSize {
  private static final long BYTES_BETWEEN_CHARGES = 64 << 10;

  private final long view;
  private final StateStore memory;
  private long rows;
  private long changedBytes;

  ViewSize(long view, StateStore memory) {
    this.view = view;
    this.memory = memory;
  }

  /** Takes note of changes that are about to be written, or refuses them. */
  void count(Batch changes) {
    long total = rows;
    for (int row = 0; row < changes.size(); row++) {
      if (changes.weight(row) > Long.MAX_VALUE - total) {
        throw SqlState.PROGRAM_LIMIT_EXCEEDED
            .error("the view would hold more than " + Long.MAX_VALUE + " rows")
            .hint("Check that each of its joins has a condition.");
      }
      total += changes.weight(row);
    }
    rows = total;
    changedBytes += changes.bytes();
  }

  /** Charges the written rows to the limit on scratch space, once enough of them have changed. */
  void chargeNowAndThen(Commit commit) {
    if (changedBytes >= BYTES_BETWEEN_CHARGES) {
      changedBytes = 0;
      memory.chargeScratch(commit.derivedBytes(view) - memory.bytes());
    }
  }

  /** Takes note that all rows are gone. */
  void clear() {
    rows = 0;
    memory.chargeScratch(-memory.bytes());
  }
}
