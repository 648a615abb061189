package io.serai.core.source;

import io.serai.core.table.Edit;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/**
 * Changes that become visible together or not at all. It may be larger than memory. Closing it
 * before it is committed discards it.
 */
public interface SourceTransaction extends AutoCloseable {
  /**
   * Adds a table, or replaces the description of the one with the same local id and layout.
   *
   * @return the id that its edits name
   */
  long define(SourceTable table);

  /** Takes the edit over. The end of a table's first reload marks it as loaded. */
  void add(Edit edit);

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
