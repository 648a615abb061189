package io.serai.maintenance.demand;

import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Works out a plan's rows, or their change, and keeps nothing from one call to the next. */
public final class Demand {
  private final Feed before;
  private final StateStore state;
  private final Limit limit;

  public Demand(Feed before, Executor parallel, StateStore state, Runnable checkCancelled) {
    this.before = before;
    this.state = state;
    this.limit = (nanos, rows) -> checkCancelled.run();
  }

  /** Sends every row of a plan, and every error that its rows raise. */
  public void all(PlanNode plan, BatchSink sink, RowErrors errors) {
    try (Dataflow dataflow = new Dataflow(state)) {
      Output output = dataflow.add(plan, sink);
      dataflow.step(before, limit);
      output.throwIfFailed();
      output.sendErrors(errors);
    }
  }

  /** Sends the net change of a kept table's input, and of its errors. */
  public void change(KeptTable table, Feed changes, BatchSink sink, RowErrors errors) {
    AtomicBoolean isFilled = new AtomicBoolean();
    Map<Problem, Long> net = new HashMap<>();
    try (Dataflow dataflow = new Dataflow(state)) {
      Output output =
          dataflow.add(
              table.input(),
              batch -> {
                if (isFilled.get()) {
                  sink.accept(batch);
                }
              });
      dataflow.step(before, limit);
      output.sendErrors((problem, weight) -> net.merge(problem, -weight, Long::sum));
      isFilled.set(true);
      dataflow.step(changes, limit);
      output.throwIfFailed();
      output.sendErrors((problem, weight) -> net.merge(problem, weight, Long::sum));
    }
    net.values().removeIf(weight -> weight == 0);
    net.forEach(errors::add);
  }

  /** What a change of one relation may read, in order. */
  public static List<Lookup> lookups(PlanNode plan, long changedRelation) {
    List<Lookup> lookups = new ArrayList<>();
    PlanNodes.<Boolean>rewrite(
        plan,
        (node, below) ->
            node instanceof PlanNode.Scan scan
                && lookups.add(new Lookup(scan.relation(), scan.selection())));
    return PlanNodes.relations(plan).contains(changedRelation) ? lookups : List.of();
  }
}
