package io.serai.storage;

import io.serai.core.error.Outcomes;
import io.serai.core.table.Edit;
import io.serai.core.table.Selection;
import io.serai.core.thread.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * The rows of a reload on their way into a staged table. A thread of its own stores them, so the
 * sender can go on reading.
 */
final class FirstLoad implements AutoCloseable {
  private final long table;
  private final StagedTable staged;
  private final long queueLimit;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Threads.named("load"));
  private final Deque<Queued> queue = new ArrayDeque<>();
  private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
  private long queuedBytes;

  private record Queued(long bytes, CompletableFuture<Void> stored) {}

  FirstLoad(long table, StagedTable staged, long queueLimit) {
    this.table = table;
    this.staged = staged;
    this.queueLimit = queueLimit;
  }

  long table() {
    return table;
  }

  StagedTable staged() {
    return staged;
  }

  /** Takes the rows over. It waits while too many are queued, and throws if any has failed. */
  void add(Edit.Rows rows) {
    long bytes = rows.rows().bytes();
    last = last.thenRunAsync(() -> staged.apply(rows), thread);
    queue.add(new Queued(bytes, last));
    queuedBytes += bytes;
    while (!queue.isEmpty() && (queuedBytes > queueLimit || queue.element().stored.isDone())) {
      Queued first = queue.remove();
      Outcomes.await(first.stored);
      queuedBytes -= first.bytes;
    }
  }

  /** Returns once all rows are on disk. */
  void finish() {
    last = last.thenRunAsync(staged::finish, thread);
    Outcomes.await(last);
    thread.shutdown();
  }

  /** Lends out the start of the reload and the rows so far, as ordinary edits. */
  void replay(Consumer<Edit> consumer) {
    Outcomes.await(last);
    TableVersion rows = staged.version();
    consumer.accept(new Edit.BeginReload(table));
    rows.scan(
        Selection.of(rows.layout().columnIds()),
        batch -> consumer.accept(new Edit.Rows(table, batch)));
  }

  @Override
  public void close() {
    last.exceptionally(reportedOrMoot -> null).join();
    thread.shutdown();
    staged.close();
  }
}
