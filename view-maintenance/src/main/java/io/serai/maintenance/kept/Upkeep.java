package io.serai.maintenance.kept;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Problem;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Feed;
import io.serai.maintenance.dataflow.Limit;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.storage.Contents;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The running plan that turns the change of one relation into that of a kept table. It keeps state
 * only for totals, and serves one thread at a time.
 */
final class Upkeep implements AutoCloseable {
  /** Plain rows are sent on after so many, so that a large change takes little memory. */
  private static final int ROWS_IN_A_STEP = 1 << 16;

  private final Dataflow dataflow;
  private final Output output;
  private final PlanNode.Scan input;
  private final boolean keepsTotals;
  private BatchSink sink = rows -> {};
  private long waitingRows;

  /** One that is given the changes of the table's input. */
  static Upkeep afterInput(KeptTable table, @Nullable Contents stored, StateStore state) {
    return new Upkeep(table.id(), table.upkeep(), stored, state);
  }

  /** One that is given the changes of the one table that an auxiliary view's input scans. */
  static Upkeep withInput(KeptTable table, @Nullable Contents stored, StateStore state) {
    PlanNode whole =
        PlanNodes.rewrite(
            table.upkeep(),
            (node, below) ->
                node instanceof PlanNode.Scan scan && scan.relation() == KeptTable.INPUT
                    ? table.input()
                    : node.with(below, UnaryOperator.identity()));
    return new Upkeep(table.id(), whole, stored, state);
  }

  /** Goes on from the table's stored rows or, given none, from an empty table. */
  private Upkeep(long id, PlanNode plan, @Nullable Contents stored, StateStore state) {
    List<PlanNode.Scan> scans = PlanNodes.scans(plan);
    this.input = scans.stream().filter(it -> it.relation() != id).findFirst().orElseThrow();
    this.keepsTotals = scans.stream().anyMatch(it -> it.relation() == id);
    this.dataflow = new Dataflow(state);
    try {
      this.output = dataflow.add(plan, rows -> sink.accept(rows));
      if (stored != null) {
        resume(id, Feed.allRows(stored));
      }
    } catch (RuntimeException | Error failure) {
      dataflow.close();
      throw failure;
    }
  }

  /** What it must be given of each row. */
  PlanNode.Scan input() {
    return input;
  }

  void sendTo(BatchSink other) {
    sink = other;
  }

  void add(Batch changes) {
    dataflow.push(input.relation(), changes);
    waitingRows += changes.size();
    if (!keepsTotals && waitingRows >= ROWS_IN_A_STEP) {
      flush();
    }
  }

  /** Sends the table's change for all that has been added. */
  void flush() {
    waitingRows = 0;
    dataflow.finishStep();
    output.throwIfFailed();
  }

  /** An error that one of the rows raises, if any does. */
  @Nullable Problem rowError() {
    return output.rowError();
  }

  @Override
  public void close() {
    dataflow.close();
  }

  private void resume(long id, Feed stored) {
    dataflow.step(
        (relation, selection, rows) -> {
          if (relation == id) {
            stored.read(id, selection, rows);
          }
        },
        Limit.NONE);
    output.throwIfFailed();
  }
}
