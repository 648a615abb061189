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

  /**
   * Throws unless this store is still its folder's writer, so that no other has made a commit that
   * it lacks. Each commit does this by itself. Any thread may call it, and a single node pays
   * nothing.
   *
   * @throws io.serai.core.error.SeraiException with SQLSTATE 57P01
   */
  void confirm();

  @Override
  void close();
}
