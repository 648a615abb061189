package io.serai.maintenance.kept;

import io.serai.core.remote.RemoteSnapshot;
import java.util.Set;

/** Where the tables are that the warehouse does not hold. Any thread may ask. */
public interface Origins {
  /** The id of a table's source. It throws if the table is gone. */
  long sourceOf(long table);

  /**
   * As {@link io.serai.core.remote.RemoteTables#open}, but the snapshot is read by column ids. It
   * throws at once, with the cause, if the source is down or a table cannot be read.
   */
  RemoteSnapshot open(long source, Set<Long> tables, boolean exact, Runnable checkCancelled);

  /** Records that an auxiliary view of a table is filled again, and why. It must not block. */
  void refills(long table, Set<Long> views, String reason);
}
