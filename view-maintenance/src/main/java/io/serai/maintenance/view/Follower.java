package io.serai.maintenance.view;

import io.serai.core.column.BatchSink;
import io.serai.core.table.Selection;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Flow;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.RunningPlan;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Contents;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A view's plan as it runs outside the commit group: first over a snapshot, and then over the
 * differences between later ones. It serves one thread at a time.
 */
final class Follower implements AutoCloseable {
  /** A step this short would hardly be noticed on the commit thread. */
  private static final Duration SHORT_STEP = Duration.ofMillis(5);

  final Flow flow;
  final RunningPlan output;

  private final Store store;
  private final long view;
  private final Selection allColumns;
  private BatchSink sink;

  /** Null before the first step. */
  private @Nullable Snapshot reached;

  /** Takes an empty flow over. */
  Follower(long view, PlanNode plan, BatchSink sink, Store store, Flow flow) {
    this.store = store;
    this.view = view;
    this.allColumns = ViewTables.allColumns(plan.types());
    this.sink = sink;
    this.flow = flow;
    try {
      this.output = flow.add(view, plan, changes -> this.sink.accept(changes));
    } catch (RuntimeException | Error failure) {
      flow.close();
      throw failure;
    }
  }

  void sendTo(BatchSink other) {
    sink = other;
  }

  /** Makes the next step send less by what the view's stored rows have gained since the last. */
  void subtractStored(Contents now) {
    feedUpTo(now).read(view, allColumns, output::subtract);
  }

  void stepTo(Snapshot now, Limit limit) {
    flow.step(feedUpTo(now), limit);
    release();
    reached = now.retain();
    output.throwIfFailed();
  }

  /**
   * Repeats a step on the latest snapshot, until the next would be as short as they get.
   *
   * @param tolerable how long a step may take if they have stopped shrinking
   */
  void catchUp(Duration tolerable, Consumer<Snapshot> step) {
    Duration took = Duration.ofSeconds(Long.MAX_VALUE);
    Duration before;
    do {
      before = took;
      long start = System.nanoTime();
      try (Snapshot now = store.snapshot()) {
        step.accept(now);
      }
      took = Duration.ofNanos(System.nanoTime() - start);
    } while (took.compareTo(SHORT_STEP) >= 0
        && (took.compareTo(before.dividedBy(2)) <= 0 || took.compareTo(tolerable) >= 0));
  }

  private void release() {
    if (reached != null) {
      reached.close();
      reached = null;
    }
  }

  @Override
  public void close() {
    release();
    flow.close();
  }

  private Feed feedUpTo(Contents now) {
    return reached == null ? Feed.allRows(now) : Feed.changes(reached, now);
  }
}
