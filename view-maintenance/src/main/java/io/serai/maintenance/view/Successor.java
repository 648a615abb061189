package io.serai.maintenance.view;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Contents;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A view's next plan, built beside the one that runs. It holds the difference between its rows and
 * the view's, until a transaction puts it in the other's place.
 */
public final class Successor implements AutoCloseable {
  /** A larger difference is written over several commits, so that it holds up no other view. */
  private static final int ROWS_IN_ONE_COMMIT = 100_000;

  private static final Duration FRESH = Duration.ofMillis(250);

  final Follower follower;

  private final StateStore memory;
  private final Consolidation difference;
  private final boolean keepsRows;
  private final AtomicBoolean isClaimed = new AtomicBoolean();
  private BatchSink writer = changes -> {};
  private long readyAt;

  Successor(
      long view, PlanNode plan, boolean keepsRows, Store store, StateStore state, Spread spread) {
    this.keepsRows = keepsRows;
    this.memory = state.child();
    this.difference = new Consolidation(plan.types(), memory, changes -> writer.accept(changes));
    this.follower = new Follower(view, plan, this::hold, store, spread.newFlow(state));
  }

  /** An error that one of its rows raises, if any does. */
  public @Nullable Problem rowError() {
    return follower.output.rowError();
  }

  /** Frees it, unless a view has taken it over. */
  @Override
  public void close() {
    if (claim()) {
      free();
    }
  }

  void build(Duration tolerable, Limit limit) {
    follower.catchUp(tolerable, now -> stepTo(now, now, limit));
    readyAt = System.nanoTime();
  }

  /** Whether the caller is the first to ask, and so must see that it is freed. */
  boolean claim() {
    return isClaimed.compareAndSet(false, true);
  }

  boolean fitsInOneCommit() {
    return difference.size() <= ROWS_IN_ONE_COMMIT && System.nanoTime() - readyAt < FRESH.toNanos();
  }

  /**
   * Sends what turns the view's stored rows into its own, and all later changes, to a writer.
   *
   * @param stored the view's rows, which nothing else writes to any more
   */
  void takeOver(Snapshot inputs, Contents stored, Limit limit, BatchSink to) {
    stepTo(inputs, stored, limit);
    writer = to;
    difference.finish();
    memory.close();
    follower.sendTo(to);
  }

  void free() {
    memory.close();
    follower.close();
  }

  private void stepTo(Snapshot inputs, Contents stored, Limit limit) {
    if (keepsRows) {
      follower.subtractStored(stored);
    }
    follower.stepTo(inputs, limit);
  }

  private void hold(Batch changes) {
    difference.accept(0, changes);
  }
}
