package io.serai.maintenance.view;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import io.serai.maintenance.dataflow.FellBehind;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.timeline.Timeline;
import io.serai.sql.plan.PlanNode;
import io.serai.storage.Snapshot;
import io.serai.storage.Store;
import io.serai.storage.TableVersion;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Runs each fill on a thread of its own. Large ones take turns, since fills share no index until
 * they are done; but none waits long for one that is slow.
 */
final class Fills implements AutoCloseable {
  private static final long SMALL_ROWS = 100_000;
  private static final long SECONDS_PER_TURN = 5;

  private final Store store;
  private final Timeline timeline;
  private final StateStore state;
  private final StepBudget budget;
  private final Spread spread;
  private final Semaphore turns = new Semaphore(Runtime.getRuntime().availableProcessors(), true);
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("fill"));

  Fills(Store store, Timeline timeline, StateStore state, StepBudget budget, Spread spread) {
    this.store = store;
    this.timeline = timeline;
    this.state = state;
    this.budget = budget;
    this.spread = spread;
  }

  /** Starts to put a Startable's tail in order. */
  Task reorder(MaintainedView view, Views views) {
    Reordering task = new Reordering(view, views, store, timeline, state);
    threads.execute(task::run);
    return task;
  }

  Task start(MaintainedView view, Views views) {
    if (view.star != null) {
      StarFill task = new StarFill(view, views, store, timeline, state);
      threads.execute(task::run);
      return task;
    }
    Fill fill = new Fill(view, views, store, timeline, () -> spread.newFlow(state), budget);
    Successor successor = view.successor;
    view.successor = null;
    boolean isQuick = successor != null || inputRows(view) < SMALL_ROWS;
    threads.execute(isQuick ? () -> fill.run(successor) : () -> runInTurn(fill));
    return fill;
  }

  /** Builds on the caller's thread. It stops short of the budget, and leaves that to the views. */
  Successor buildBeside(long view, PlanNode plan, Runnable checkCancelled) {
    boolean keepsRows;
    try (Snapshot now = store.snapshot()) {
      TableVersion stored = now.table(view);
      keepsRows = stored != null && stored.layout().types().equals(plan.types());
    }
    Successor successor = new Successor(view, plan, keepsRows, store, state, spread);
    try {
      successor.build(
          budget.tolerable(),
          (nanos, inputRows) -> {
            checkCancelled.run();
            state.requireReserve();
          });
      return successor;
    } catch (FellBehind cause) {
      successor.close();
      throw SqlState.SERIALIZATION_FAILURE
          .error("the view could not be built, because " + cause.getMessage())
          .hint("Run the statement again.");
    } catch (RuntimeException | Error failure) {
      successor.close();
      throw failure;
    }
  }

  /** Waits for the fills, which must all have been cancelled. */
  @Override
  public void close() {
    threads.shutdown();
    turns.release(Integer.MAX_VALUE / 2);
    Uninterruptibles.awaitTerminationUninterruptibly(threads);
  }

  private long inputRows(MaintainedView view) {
    try (Snapshot snapshot = store.snapshot()) {
      return view.relations.stream()
          .map(snapshot::table)
          .filter(Objects::nonNull)
          .mapToLong(TableVersion::rowCount)
          .sum();
    }
  }

  private void runInTurn(Fill fill) {
    long patience = SECONDS_PER_TURN * (1 + turns.getQueueLength());
    boolean hasTurn = Uninterruptibles.tryAcquireUninterruptibly(turns, patience, TimeUnit.SECONDS);
    try {
      fill.run(null);
    } finally {
      turns.release(hasTurn ? 1 : 0);
    }
  }
}
