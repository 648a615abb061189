package io.serai.storage;

import io.serai.core.table.Edit;
import io.serai.core.table.Layout;

/**
 * The one open write to a store, which reads what it has written so far. After a crash either all
 * of it is there or none. It cannot be rolled back: check first, then write.
 */
public interface Commit extends Contents {
  /** Makes a table that is logged and checkpointed. */
  void createTable(long id, Layout layout);

  /** The same from a finished one that this store has staged, at no cost for each row. */
  void createTable(long id, StagedTable rows);

  /** Makes a table that can be computed from the others, and so is gone after a restart. */
  void createDerivedTable(long id, Layout layout);

  /** The values stay in files until a checkpoint or a {@linkplain FolderStore#scrub scrub}. */
  void dropTable(long id);

  /**
   * Applies an edit, whose batch is only lent.
   *
   * @throws io.serai.core.error.SeraiException if the store has stopped; or, with nothing written
   *     and the commit still usable, if a bag would hold more rows than a long can count
   */
  void apply(Edit edit);

  /** Applies edits that this store has staged, in order. */
  void apply(StagedEdits edits);

  /** Roughly the memory that the rows of a derived table take. It visits every chunk. */
  long derivedBytes(long id);

  void putFact(String name, String value);

  void removeFact(String name);

  /**
   * Forces the log to disk, if anything was logged, and makes the result the latest snapshot.
   *
   * @param timestamp greater than that of any earlier commit
   * @return that snapshot, which the caller closes
   */
  Snapshot finish(long timestamp);
}
