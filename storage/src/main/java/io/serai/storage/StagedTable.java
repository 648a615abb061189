package io.serai.storage;

import io.serai.core.table.Edit;

/**
 * A table that is built beside the commits, straight into chunk files, so that a commit can {@link
 * Commit#createTable(long, StagedTable) take it} without logging its rows. It serves one thread at
 * a time, which also writes the files.
 */
public interface StagedTable extends AutoCloseable {
  /** Applies rows, whichever table they name. Their batch is only lent. */
  void apply(Edit.Rows rows);

  /** The rows so far. */
  TableVersion version();

  /** Returns once all rows are on disk. No more may follow. */
  void finish();

  /** Deletes its files, unless a commit has taken it. */
  @Override
  void close();
}
