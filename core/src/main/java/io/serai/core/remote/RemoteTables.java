package io.serai.core.remote;

import io.serai.core.table.Selection;
import java.util.Map;
import java.util.Set;

/**
 * The tables of a running source, as they can be asked. Tables go by the ids that edits name, and
 * columns by their local ids. Any thread may call, and failures name the source.
 */
public interface RemoteTables {
  /**
   * Names the tables whose changed rows are wanted whole, with their old values. It waits for
   * nothing: the source is told in the background, and no longer pays that price for any other.
   */
  void watch(Set<Long> tables);

  /**
   * Takes a snapshot in which the given tables can be read.
   *
   * @param exact whether to see first that the tables are watched, and to return only once every
   *     transaction that the snapshot includes is visible in the warehouse
   * @param checkCancelled run now and then during any wait; it ends the wait by throwing
   */
  RemoteSnapshot open(Set<Long> tables, boolean exact, Runnable checkCancelled);

  /** What the source's own catalog says of each table's size. It reads no row. */
  Map<Long, TableProfile> profile();

  /** The statement that a read would send, with placeholders for its values. */
  String statement(long table, Selection selection);
}
