package io.serai.maintenance.kept;

import io.serai.core.table.Edit;
import io.serai.sql.plan.KeptTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work that needs a source, on a thread of its own. It touches the store and its owner
 * only through the commit thread, and not at all once it is cancelled.
 */
final class Errand {
  /** How much of a fill is written in one commit. */
  private static final long PIECE_BYTES = 2 << 20;

  private final Surroundings around;
  private final Shelf shelf;
  private final Runnable onQuery;
  private final long startedAt = System.nanoTime();
  private volatile @Nullable Inquiry inquiry;
  private volatile boolean isCancelled;

  Errand(Surroundings around, Shelf shelf, Runnable onQuery) {
    this.around = around;
    this.shelf = shelf;
    this.onQuery = onQuery;
  }

  /** Called on the commit thread. */
  void cancel() {
    isCancelled = true;
  }

  void checkCancelled() {
    if (isCancelled) {
      throw new CancellationException();
    }
  }

  long nanos() {
    return System.nanoTime() - startedAt;
  }

  /** Its one inquiry, of tables as they were at the given timestamp or later. */
  Inquiry inquire(Set<Long> tables, long earliest) {
    inquiry =
        new Inquiry(around, tables, table -> true, earliest, this::number, this::checkCancelled);
    return inquiry;
  }

  boolean hasAsked() {
    return inquiry != null && inquiry.hasAsked();
  }

  boolean hasSourceFailed() {
    return inquiry != null && inquiry.hasSourceFailed();
  }

  void endInquiry() {
    if (inquiry != null) {
      inquiry.close();
    }
  }

  /** Returns once the work is visible, or throws if it has been cancelled instead. */
  void onCommitThread(Runnable work) {
    boolean[] hasRun = {false};
    around
        .timeline()
        .runChore(
            () -> {
              hasRun[0] = !isCancelled;
              if (hasRun[0]) {
                work.run();
              }
            });
    if (!hasRun[0]) {
      throw new CancellationException();
    }
  }

  /** Puts what a producer sends in place of a table's rows, over as many commits as it takes. */
  void replaceRows(KeptTable table, Consumer<Writer> producer) {
    List<Edit.Rows> piece = new ArrayList<>();
    long[] bytes = {0};
    Runnable write =
        () -> {
          onCommitThread(() -> piece.forEach(rows -> shelf.write(rows.table(), rows.rows())));
          piece.clear();
          bytes[0] = 0;
        };
    onCommitThread(() -> shelf.empty(table));
    producer.accept(
        (id, rows) -> {
          piece.add(new Edit.Rows(id, rows.copy()));
          bytes[0] += rows.bytes();
          if (bytes[0] >= PIECE_BYTES) {
            write.run();
          }
        });
    write.run();
  }

  private long number() {
    onQuery.run();
    return around.nextMaintenanceNumber();
  }
}
