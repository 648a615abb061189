package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Keeps a query's rows until it has ended, so that it never meets its own statement's writes. */
final class FoundRows implements BatchSink {
  private final Execution execution;
  private final Deque<Batch> batches = new ArrayDeque<>();
  private long bytes;

  FoundRows(Execution execution) {
    this.execution = execution;
  }

  @Override
  public void accept(Batch rows) {
    Batch copy = rows.copy();
    bytes += copy.bytes();
    execution.transaction().requireRoom(bytes);
    batches.add(copy);
  }

  void forEach(Consumer<Batch> reader) {
    batches.forEach(reader);
  }

  /** Hands the batches over one by one, so that each can be freed once it is written. */
  void drain(Consumer<Batch> writer) {
    while (!batches.isEmpty()) {
      execution.cancellation().check();
      Batch rows = batches.remove();
      bytes -= rows.bytes();
      writer.accept(rows);
      execution.transaction().requireRoom(bytes);
    }
  }
}
