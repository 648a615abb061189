package io.serai.maintenance.dataflow;

import io.serai.core.column.BatchSink;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import java.util.Comparator;

/** A flow whose operators all run on the thread that steps it. */
final class LocalFlow implements Flow {
  private final Dataflow dataflow;

  LocalFlow(StateStore state) {
    this.dataflow = new Dataflow(state);
  }

  @Override
  public RunningPlan add(long view, PlanNode plan, BatchSink sink) {
    return dataflow.addInParts(plan, sink);
  }

  @Override
  public void step(Feed feed, Limit limit) {
    dataflow.step(feed, limit);
  }

  @Override
  public void adopt(Flow other, Comparator<RunningPlan> order) {
    dataflow.adopt(((LocalFlow) other).dataflow, order);
  }

  @Override
  public void remove(RunningPlan plan) {
    dataflow.remove((Output) plan);
  }

  @Override
  public void close() {
    dataflow.close();
  }
}
