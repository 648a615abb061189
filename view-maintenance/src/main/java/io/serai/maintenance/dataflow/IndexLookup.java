package io.serai.maintenance.dataflow;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.index.IndexScanOperator;
import io.serai.maintenance.operator.LinearOperators;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.PlanNode;

/**
 * Runs a query that only filters and projects what it finds in an index. Its operators keep no
 * state and have one reader each, and a {@link Dataflow} would take longer to build than they run.
 */
public final class IndexLookup {
  private IndexLookup() {}

  public static boolean suits(PlanNode plan) {
    return plan instanceof PlanNode.Compute compute
        ? suits(compute.input())
        : plan instanceof IndexScan && plan.inputs().isEmpty();
  }

  /** As {@link Dataflow#runOnce}, for a plan that {@link #suits}. */
  public static void run(
      PlanNode plan, Feed feed, BatchSink sink, Runnable checkIn, StateStore state) {
    try {
      Link link = new Link(Operator.into(sink), sink, checkIn, state);
      PlanNode step = plan;
      for (; step instanceof PlanNode.Compute compute; step = compute.input()) {
        link = new Link(LinearOperators.compute(compute, link), sink, checkIn, state);
      }
      if (!sink.isSatisfied()) {
        new IndexScanOperator((IndexScan) step, link).read(feed);
      }
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      throw SeraiException.from(failure);
    }
  }

  /** Leads from one operator to the next. */
  private record Link(Operator next, BatchSink last, Runnable check, StateStore state)
      implements OperatorContext, BatchSink {
    @Override
    public void accept(Batch rows) {
      checkIn();
      if (!rows.isEmpty()) {
        next.accept(0, rows);
      }
    }

    @Override
    public boolean isSatisfied() {
      return last.isSatisfied();
    }

    @Override
    public BatchSink output() {
      return this;
    }

    @Override
    public RowErrors errors() {
      return (problem, weight) -> {
        throw problem.toException();
      };
    }

    @Override
    public boolean isInsertOnly() {
      return true;
    }

    @Override
    public void checkIn() {
      check.run();
    }
  }
}
