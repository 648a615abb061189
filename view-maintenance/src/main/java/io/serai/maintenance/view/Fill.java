package io.serai.maintenance.view;

import io.serai.core.column.Batch;
import io.serai.maintenance.dataflow.Flow;
import io.serai.maintenance.timeline.Timeline;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One view's way into the commit group, which goes on committing meanwhile. It computes the view
 * from a snapshot, follows what has changed since until little is left, and has the commit thread
 * take the last step.
 *
 * <p>Only the difference from the rows that the view already holds is written, so the views and
 * subscribers downstream see no more than that.
 */
final class Fill extends Task {
  /** How much is written in one commit. */
  private static final long PIECE_BYTES = 2 << 20;

  private final Store store;
  private final Supplier<Flow> flows;
  private final StepBudget budget;
  private final PlanNode plan;
  private final List<Batch> piece = new ArrayList<>();
  private long pieceBytes;

  Fill(
      MaintainedView view,
      Views views,
      Store store,
      Timeline timeline,
      Supplier<Flow> flows,
      StepBudget budget) {
    super(view, views, timeline);
    this.plan = view.plan;
    this.store = store;
    this.flows = flows;
    this.budget = budget;
  }

  /** Computes the view from nothing, or else goes on from where a successor has got to. */
  void run(@Nullable Successor successor) {
    try {
      if (successor == null) {
        compute();
      } else {
        takeOver(successor);
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      report(failure);
    }
  }

  private void compute() {
    try (Follower follower = new Follower(view.id, plan, this::write, store, flows.get())) {
      try (Snapshot now = store.snapshot()) {
        throwIfCancelled();
        follower.subtractStored(now);
        step(follower, now);
      }
      join(follower);
    }
  }

  private void takeOver(Successor successor) {
    try {
      try (Snapshot now = store.snapshot()) {
        throwIfCancelled();
        successor.takeOver(now, now, (nanos, inputRows) -> throwIfCancelled(), this::write);
        writePiece();
      }
      join(successor.follower);
    } finally {
      successor.free();
    }
  }

  private void join(Follower follower) {
    follower.catchUp(budget.tolerable(), now -> step(follower, now));
    onCommitThread(() -> views.admit(view, follower));
  }

  private void step(Follower follower, Snapshot now) {
    follower.stepTo(now, (nanos, inputRows) -> throwIfCancelled());
    writePiece();
  }

  private void write(Batch changes) {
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
}
