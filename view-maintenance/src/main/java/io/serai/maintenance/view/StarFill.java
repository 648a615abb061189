package io.serai.maintenance.view;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.star.SortedRuns;
import io.serai.maintenance.star.WideRows;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Startable's way into the commit group. It follows the differences between snapshots until one
 * is small enough for the commit thread, and writes all rows anew where one is too large.
 */
final class StarFill extends Task {
  private static final Duration SHORT_STEP = Duration.ofMillis(20);

  /** A change of more than this share of the rows costs more than computing them all. */
  private static final int REBUILD_SHARE = 8;

  private final StarTable table;
  private final WideRows rows;
  private final Store store;

  /** What the stored rows agree with, if anything. */
  private @Nullable Snapshot reached;

  StarFill(MaintainedView view, Views views, Store store, Timeline timeline, StateStore state) {
    super(view, views, timeline);
    this.table = requireNonNull(view.star);
    this.rows = new WideRows(table.plan, state.forReaders(), this::throwIfCancelled);
    this.store = store;
    this.reached = table.reached;
    table.reached = null;
  }

  void run() {
    try {
      while (!isCancelled()) {
        catchUp();
        Snapshot from = requireNonNull(reached);
        onCommitThread(() -> views.admit(view, from));
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      report(failure);
    } finally {
      reach(null);
      rows.state().close();
    }
  }

  /** Steps until the next step would be as short as they get. */
  private void catchUp() {
    long took = Long.MAX_VALUE;
    long before;
    do {
      before = took;
      long start = System.nanoTime();
      try (Snapshot now = store.snapshot()) {
        throwIfCancelled();
        stepTo(now);
        reach(now.retain());
      }
      took = System.nanoTime() - start;
    } while (took >= SHORT_STEP.toNanos() && took <= before / 2);
  }

  private void stepTo(Snapshot now) {
    Pieces pieces = new Pieces(this, batch -> table.write(batch, views.commit()));
    List<Batch> change = changeUpTo(now);
    if (change != null) {
      if (StarTable.removes(change)) {
        requireNonNull(now.table(view.id)).buildKeyIndex(this::throwIfCancelled);
      }
      change.forEach(pieces::accept);
      pieces.finish();
      return;
    }
    long[] start = {0};
    onCommitThread(
        () -> {
          StarTable.discard(view.id, views.commit());
          start[0] = table.stored(views.commit()).idLimit();
        });
    rows.all(now, pieces);
    SortedRuns.Run run = new SortedRuns.Run(start[0], pieces.finish());
    onCommitThread(
        () -> {
          table.runs =
              SortedRuns.none(rows.plan().order())
                  .with(0, run, table.stored(views.commit()).idLimit());
          table.follow(table.plan);
        });
  }

  private @Nullable List<Batch> changeUpTo(Snapshot now) {
    if (reached == null) {
      return null;
    }
    long stored = requireNonNull(now.table(view.id)).rowCount();
    try {
      return rows.change(reached, now, Math.max(StarTable.STEP_ROWS, stored / REBUILD_SHARE));
    } catch (SeraiException failure) {
      // A change may lack the memory or the old tables that it needs. All rows need neither.
      return null;
    }
  }

  private void reach(@Nullable Snapshot next) {
    if (reached != null) {
      reached.close();
    }
    reached = next;
  }
}
