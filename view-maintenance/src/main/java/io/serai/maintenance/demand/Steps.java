package io.serai.maintenance.demand;

import io.serai.core.column.BatchSink;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Output;
import io.serai.sql.plan.PlanNode;
import java.util.List;

/** A small dataflow, whose scans are each a {@link Workspace#input}. */
final class Steps implements AutoCloseable {
  private final Dataflow dataflow;
  private final Runnable checkIn;
  private final Output output;
  private BatchSink receiver = batch -> {};

  Steps(Dataflow dataflow, PlanNode plan, Runnable checkIn) {
    this.dataflow = dataflow;
    this.checkIn = checkIn;
    this.output =
        dataflow.add(
            plan, Supply.sink(batch -> receiver.accept(batch), () -> receiver.isSatisfied()));
  }

  /** Takes one step, and throws what stops an operator. */
  void take(List<? extends Supply> inputs, BatchSink sink) {
    receiver = sink;
    dataflow.step(
        (place, selection, scan) -> inputs.get((int) place).sendTo(scan),
        (nanos, rows) -> checkIn.run());
    output.throwIfFailed();
  }

  /** Sends the errors of all rows that it has been given. */
  void sendErrors(RowErrors to) {
    output.sendErrors(to);
  }

  @Override
  public void close() {
    dataflow.close();
  }
}
