package io.serai.maintenance.view;

import io.serai.core.column.Batch;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One view's way into the commit group, which goes on committing meanwhile. It computes the view
 * from a snapshot, follows what has changed since until little is left, and has the commit thread
 * take the last step.
 *
 * <p>Only the difference from the rows that the view already holds is written, so the views and
 * subscribers downstream see no more than that.
 */
final class Fill implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Fill.class);

  /** A step this short would hardly be noticed on the commit thread. */
  private static final Duration SHORT_STEP = Duration.ofMillis(5);

  /** How much is written in one commit. */
  private static final long PIECE_BYTES = 2 << 20;

  private final MaintainedView view;
  private final Views views;
  private final Store store;
  private final Timeline timeline;
  private final StateStore state;
  private final StepBudget budget;
  private final List<Batch> piece = new ArrayList<>();
  private long pieceBytes;
  private boolean isOnCommitThread;
  private volatile boolean isCancelled;

  Fill(
      MaintainedView view,
      Views views,
      Store store,
      Timeline timeline,
      StateStore state,
      StepBudget budget) {
    this.view = view;
    this.views = views;
    this.store = store;
    this.timeline = timeline;
    this.state = state;
    this.budget = budget;
  }

  /** Called on the commit thread, so nothing of this fill is written afterwards. */
  void cancel() {
    isCancelled = true;
  }

  @Override
  public void run() {
    try (Dataflow dataflow = new Dataflow(state)) {
      fill(dataflow, dataflow.add(view.plan, this::write));
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      report(failure);
    }
  }

  private void report(Throwable failure) {
    try {
      onCommitThread(() -> views.stopped(view, failure));
    } catch (SeraiException closed) {
      LOG.debug("The warehouse closed before view {} was filled", view.id, closed);
    }
  }

  private void fill(Dataflow dataflow, Output output) {
    Snapshot reached = store.snapshot();
    try {
      throwIfCancelled();
      Feed allRows = Feed.allRows(reached);
      allRows.read(view.id, ViewTables.allColumns(view.plan.types()), output::subtract);
      Duration before = Duration.ofSeconds(Long.MAX_VALUE);
      Duration took = step(dataflow, output, allRows);
      while (!isCloseEnough(took, before)) {
        try (Snapshot from = reached) {
          reached = store.snapshot();
          before = took;
          took = step(dataflow, output, Feed.changes(from, reached));
        }
      }
      Snapshot last = reached;
      onCommitThread(
          () -> {
            isOnCommitThread = true;
            views.admit(view, dataflow, output, last);
          });
    } finally {
      reached.close();
    }
  }

  /** Steps that have stopped shrinking are as short as this view's get. */
  private boolean isCloseEnough(Duration took, Duration before) {
    return took.compareTo(SHORT_STEP) < 0
        || (took.compareTo(before.dividedBy(2)) > 0
            && took.compareTo(budget.fixed().dividedBy(2)) < 0);
  }

  private Duration step(Dataflow dataflow, Output output, Feed feed) {
    long start = System.nanoTime();
    dataflow.step(feed, (nanos, inputRows) -> throwIfCancelled());
    output.throwIfFailed();
    writePiece();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private void write(Batch changes) {
    if (isOnCommitThread) {
      views.write(view, changes);
      return;
    }
    piece.add(changes.copy());
    pieceBytes += changes.bytes();
    if (pieceBytes >= PIECE_BYTES) {
      writePiece();
    }
  }

  private void writePiece() {
    throwIfCancelled();
    if (!piece.isEmpty()) {
      onCommitThread(() -> views.writePiece(view, piece));
      piece.clear();
      pieceBytes = 0;
    }
  }

  private void onCommitThread(Runnable work) {
    timeline.runChore(
        () -> {
          if (!isCancelled) {
            work.run();
          }
        });
  }

  private void throwIfCancelled() {
    if (isCancelled) {
      throw new CancellationException();
    }
  }
}
