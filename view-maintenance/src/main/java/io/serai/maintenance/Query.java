package io.serai.maintenance;

import io.serai.core.column.BatchSink;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.IndexLookup;
import io.serai.maintenance.scan.LargeScans;
import io.serai.maintenance.state.StateStore;
import io.serai.maintenance.view.ViewTables;
import io.serai.sql.plan.PlanNode;
import java.util.List;

/**
 * Plans that run once, with the operators that maintain views. Rows come on the caller's thread.
 */
public final class Query {
  private Query() {}

  /**
   * Sends a plan's rows, with positive weights, or throws the first error that it meets.
   *
   * @param checkCancelled run about once a batch; it stops the query by throwing
   */
  public static void run(PlanNode plan, Feed feed, BatchSink sink, Runnable checkCancelled) {
    run(plan, feed, sink, checkCancelled, StateStore.shared());
  }

  /** The same, within the limits of a store. */
  public static void run(
      PlanNode plan, Feed feed, BatchSink sink, Runnable checkCancelled, StateStore state) {
    if (IndexLookup.suits(plan)) {
      IndexLookup.run(plan, feed, sink, checkCancelled, state);
      return;
    }
    StateStore own = state.forReaders();
    Dataflow.runOnce(
        LargeScans.rewrite(plan, feed, own),
        feed,
        sink,
        (nanos, rows) -> checkCancelled.run(),
        own);
  }

  /**
   * A plan for how a view differs from what its query gives: the rows that it lacks have positive
   * weights, and those that it should not have negative ones.
   */
  public static PlanNode difference(PlanNode plan, long view) {
    PlanNode stored = new PlanNode.Scan(view, ViewTables.allColumns(plan.types()), plan.types());
    return new PlanNode.Union(List.of(plan, new PlanNode.Negate(stored)));
  }
}
