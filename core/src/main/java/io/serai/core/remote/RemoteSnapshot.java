package io.serai.core.remote;

import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;

/**
 * Some tables of a source at one moment. It serves one thread at a time. It gives way to any of the
 * source's own sessions that waits for it, and its reads then fail with 40001.
 */
public interface RemoteSnapshot extends AutoCloseable {
  /** Whether its rows show a transaction, by the number under which that was committed here. */
  boolean includes(long transaction);

  /**
   * Sends the selected rows, and perhaps others, each with a weight of 1. Rows that are equal in
   * the selected columns are all sent or all left out, unless the sink is satisfied first.
   *
   * @param number the maintenance number, which the statement carries; 0 for an ad-hoc query
   */
  void read(long number, long table, Selection selection, BatchSink sink);

  @Override
  void close();
}
