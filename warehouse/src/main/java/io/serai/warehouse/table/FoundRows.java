package io.serai.warehouse.table;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.storage.encoding.PackedRows;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.TransactionSize;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Keeps a query's rows until it has ended, so that it never meets its own statement's writes. */
final class FoundRows implements BatchSink {
  private final Execution execution;
  private final Deque<Supplier<Batch>> batches = new ArrayDeque<>();
  private long bytesOnHeap;
  private long count;

  FoundRows(Execution execution) {
    this.execution = execution;
  }

  @Override
  public void accept(Batch rows) {
    count += rows.size();
    TransactionSize.requireRows(count);
    execution.transaction().requireRoom(bytesOnHeap);
    if (bytesOnHeap > TransactionSize.HEAP_BYTES) {
      batches.add(new PackedRows(rows)::unpack);
    } else {
      Batch copy = rows.copy();
      bytesOnHeap += copy.bytes();
      batches.add(() -> copy);
    }
  }

  void forEach(Consumer<Batch> reader) {
    batches.forEach(rows -> reader.accept(rows.get()));
  }

  /** Hands the batches over one by one, so that each can be freed once it is written. */
  void drain(Consumer<Batch> writer) {
    while (!batches.isEmpty()) {
      execution.cancellation().check();
      writer.accept(batches.remove().get());
      execution.transaction().requireRoom(0);
    }
  }
}
