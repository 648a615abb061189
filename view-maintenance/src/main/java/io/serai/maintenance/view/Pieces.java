package io.serai.maintenance.view;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Outcomes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Writes a task's rows over many short commits, and gathers the next piece while one is written. It
 * takes the batches over.
 */
final class Pieces implements BatchSink {
  private static final long PIECE_BYTES = Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 128);

  private final Task task;
  private final BatchSink writer;
  private List<Batch> piece = new ArrayList<>();
  private long pieceBytes;
  private long rows;
  private CompletableFuture<Long> written = CompletableFuture.completedFuture(0L);

  /** The writer runs on the commit thread. */
  Pieces(Task task, BatchSink writer) {
    this.task = task;
    this.writer = writer;
  }

  @Override
  public void accept(Batch batch) {
    piece.add(batch);
    pieceBytes += batch.bytes();
    rows += batch.size();
    if (pieceBytes >= PIECE_BYTES) {
      handOver();
    }
  }

  /** Waits until all is written, and tells how many rows that was. */
  long finish() {
    handOver();
    Outcomes.await(written);
    task.throwIfCancelled();
    return rows;
  }

  private void handOver() {
    Outcomes.await(written);
    task.throwIfCancelled();
    List<Batch> full = piece;
    if (!full.isEmpty()) {
      written = task.queue(() -> full.forEach(writer::accept));
      piece = new ArrayList<>();
      pieceBytes = 0;
    }
  }
}
