package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.ArrayList;
import java.util.List;

/** Keeps a query's rows until it has ended, so that it never meets its own statement's writes. */
final class FoundRows implements BatchSink {
  private final OpenTransaction transaction;
  private final List<Batch> batches = new ArrayList<>();
  private long bytes;

  FoundRows(OpenTransaction transaction) {
    this.transaction = transaction;
  }

  @Override
  public void accept(Batch rows) {
    Batch copy = rows.copy();
    bytes += copy.bytes();
    transaction.requireRoom(bytes);
    batches.add(copy);
  }

  List<Batch> batches() {
    return batches;
  }
}
