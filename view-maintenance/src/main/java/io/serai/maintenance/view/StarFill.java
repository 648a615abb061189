package io.serai.maintenance.view;

import static java.util.Objects.requireNonNull;

import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.star.SortedRuns;
import io.serai.maintenance.star.WideChange;
import io.serai.maintenance.star.WideRows;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import io.serai.storage.TableVersion;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A Startable's way into the commit group. It follows the differences between snapshots until one
 * is small enough for the commit thread, and writes all rows anew where one is too large.
 */
final class StarFill extends Task {
  private static final Duration SHORT_STEP = Duration.ofMillis(20);

  /** Looking up more than this share of the facts costs more than computing all rows. */
  private static final int LOOKUP_SHARE = 16;

  /** So does streaming more than this share of them, which must then be put in order. */
  private static final int STREAM_SHARE = 3;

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
    if (reached == null || !follow(reached, now)) {
      rebuild(now);
    }
  }

  /** Writes the change; or else gives false, perhaps after a part of it. */
  private boolean follow(Snapshot from, Snapshot now) {
    TableVersion stored = table.stored(now);
    Pieces pieces = pieces();
    BatchSink writer =
        batch -> {
          if (batch.weight(0) < 0) {
            stored.buildKeyIndex(this::throwIfCancelled);
          }
          pieces.accept(batch);
        };
    WideChange change = new WideChange(rows.plan(), from, now, rows.state(), rows.checkIn());
    long mostRows = Math.max(StarTable.STEP_ROWS, stored.rowCount() / LOOKUP_SHARE);
    try {
      long facts = change.changedFacts();
      return facts <= StarTable.STEP_ROWS
          ? change.lookUp(mostRows, writer)
          : facts <= stored.rowCount() / STREAM_SHARE && change.stream(mostRows, writer);
    } catch (SeraiException failure) {
      // A change may lack the memory or the old tables that it needs. All rows need neither.
      return false;
    } finally {
      pieces.finish();
    }
  }

  private Pieces pieces() {
    return new Pieces(this, batch -> table.write(batch, views.commit()));
  }

  private void rebuild(Snapshot now) {
    Pieces pieces = pieces();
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

  private void reach(@Nullable Snapshot next) {
    if (reached != null) {
      reached.close();
    }
    reached = next;
  }
}
