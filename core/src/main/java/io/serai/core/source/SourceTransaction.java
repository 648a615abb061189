package io.serai.core.source;

import io.serai.core.table.ChangeKind;
import io.serai.core.table.Edit;
import io.serai.core.value.Value;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Changes that become visible together or not at all. It may be larger than memory. Closing it
 * before it is committed discards it.
 */
public interface SourceTransaction extends AutoCloseable {
  /** As {@link #define(SourceTable, Map)}, with NULL in any new column. */
  default long define(SourceTable table) {
    return define(table, Map.of());
  }

  /**
   * Adds a table, or changes the one with its local id. Later edits come in the new layout. A
   * column whose new type is not {@linkplain io.serai.core.type.Type#isHeldLike held like} the old
   * one is NULL until the table is reloaded, which must happen before the commit.
   *
   * @param fill by local id, what the existing rows hold in a new column, unless that is NULL
   * @return the id that its edits name
   */
  long define(SourceTable table, Map<Integer, Value> fill);

  /** Moves a table to the archive. One that comes later under its local id is another table. */
  void drop(String localId);

  /** Records a change to a table that its description does not show. */
  void report(String localId, ChangeKind kind, String detail);

  /** Names the statement behind the schema changes that follow in this source transaction. */
  void statement(String sql);

  /**
   * Parts two of the source's transactions that commit here as one. Views follow schema changes at
   * each such point, and vaults record the rows, as they would have if each had committed by
   * itself.
   */
  void endOfTransaction();

  /** Takes the edit over. The end of a table's first reload marks it as loaded. */
  void add(Edit edit);

  /**
   * For a source that is not copied: says which of its transactions the next edits belong to, as
   * {@link io.serai.core.remote.RemoteSnapshot#includes} knows it. Such a source's rows come as in
   * a bag, whole and with an update as two. It ends a reload, with no rows, in place of one that
   * reads.
   */
  default void belongsTo(long transaction) {
    throw new IllegalStateException("the source is copied");
  }

  /** For such a source: rows of the table have changed, and no edit says how. */
  default void withhold(long table) {
    throw new IllegalStateException("the source is copied");
  }

  /**
   * Stores one of many small things that the connector must remember, such as a file that it has
   * loaded. Null removes the note. One whose name begins with a table's local id and a slash is
   * removed when that table is dropped.
   */
  void note(String name, @Nullable String value);

  /** Sets a row of the table with this local id aside. */
  void reject(String localId, Rejection rejection);

  /** Removes a rejected row, which has now been loaded or superseded. */
  void withdraw(long rejection);

  /** Records a load of the table with this local id. */
  void audit(String localId, LoadAudit load);

  /**
   * Queues the transaction behind the source's earlier ones, blocking while the timeline is full.
   *
   * @param position where to resume after this transaction, in the connector's own terms
   * @param committedAt when the source committed it
   * @return completes once the transaction is durable and visible
   */
  CompletableFuture<Void> commit(String position, Instant committedAt);

  @Override
  void close();
}
