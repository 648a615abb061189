package io.serai.maintenance.timeline;

import org.jspecify.annotations.Nullable;

/**
 * Sees the tables after each transaction, where views see only a commit group's net change. It runs
 * on the commit thread and writes in the same commit. A failure stops the warehouse.
 */
@FunctionalInterface
public interface Historian {
  Historian NONE = changes -> null;

  /** Called before an entry of the timeline is applied. Null if there is nothing to watch. */
  @Nullable Watch watch(Changeset changes);

  /** Follows one entry. */
  interface Watch {
    /** One of the entry's transactions has {@linkplain Changeset#endTransaction ended}. */
    void transactionEnded();

    /** The entry's last transaction has ended, and the catalog has followed the tables. */
    void entryEnded();
  }
}
