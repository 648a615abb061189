package io.serai.storage;

import io.serai.core.table.Layout;

/** A warehouse's tables and facts: one writer, and any number of readers that never hold it up. */
public interface Store extends AutoCloseable {
  /** The latest commit, which the caller closes. */
  Snapshot snapshot();

  /** Starts the next commit. The one before it must have finished. */
  Commit begin();

  /** A new, empty buffer. Any thread may ask for one. */
  StagedEdits stage();

  /** A new, empty table that no commit has yet. Any thread may ask for one. */
  StagedTable stageTable(Layout layout);

  @Override
  void close();
}
