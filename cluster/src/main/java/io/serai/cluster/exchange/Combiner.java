package io.serai.cluster.exchange;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;

/** Adds an aggregate's input up before it crosses the network. */
public final class Combiner implements BatchSink {
  private final BatchSink next;

  public Combiner(PlanNode.Aggregate aggregate, StateStore state, BatchSink next) {
    this.next = next;
  }

  public static boolean suits(PlanNode.Aggregate aggregate) {
    return false;
  }

  @Override
  public void accept(Batch batch) {
    next.accept(batch);
  }
}
