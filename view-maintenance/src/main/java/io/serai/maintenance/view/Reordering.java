package io.serai.maintenance.view;

import static java.util.Objects.requireNonNull;

import io.serai.core.table.Edit;
import io.serai.maintenance.star.SortedRuns;
import io.serai.maintenance.star.WideRows;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import io.serai.storage.TableVersion;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts the tail of a Startable in order, with any runs that it has outgrown. The rows are {@link
 * Edit.Move moved} while the Startable goes on changing, which is no change to those who follow it.
 */
final class Reordering extends Task {
  private static final Logger LOG = LoggerFactory.getLogger(Reordering.class);

  /** More changes are likely to follow the one that made it due. */
  private static final Duration DELAY = Duration.ofMillis(500);

  private static final Duration RETRY = Duration.ofMinutes(1);

  private final StarTable table;
  private final SortedRuns runs;
  private final WideRows rows;
  private final Store store;

  Reordering(MaintainedView view, Views views, Store store, Timeline timeline, StateStore state) {
    super(view, views, timeline);
    this.table = requireNonNull(view.star);
    this.runs = table.runs;
    this.rows = new WideRows(table.plan, state.forReaders(), this::throwIfCancelled);
    this.store = store;
  }

  void run() {
    try {
      Duration wait = DELAY;
      while (!isCancelledWithin(wait) && !attempt()) {
        wait = RETRY;
      }
    } finally {
      rows.state().close();
    }
  }

  private boolean attempt() {
    try (Snapshot now = store.snapshot()) {
      throwIfCancelled();
      reorder(table.stored(now));
      return true;
    } catch (RuntimeException | VirtualMachineError failure) {
      if (!isCancelled() && timeline.end() == null) {
        LOG.warn("Startable {} stays out of order for now", view.id, failure);
      }
      return false;
    }
  }

  private void reorder(TableVersion stored) {
    long start = runs.startOfNext(stored);
    stored.buildKeyIndex(this::throwIfCancelled);
    Pieces pieces = new Pieces(this, batch -> views.commit().apply(new Edit.Move(view.id, batch)));
    rows.reordered(stored, start, pieces);
    SortedRuns.Run run = new SortedRuns.Run(stored.idLimit(), pieces.finish());
    onCommitThread(
        () -> {
          table.runs = runs.with(start, run, table.stored(views.commit()).idLimit());
          table.ordering = null;
        });
  }
}
