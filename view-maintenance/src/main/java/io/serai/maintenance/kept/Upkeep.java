package io.serai.maintenance.kept;

import com.google.common.base.Verify;
import io.serai.core.column.Batch;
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
final class Upkeep implements AuxiliaryUpkeep {
  /** Plain rows are sent on after so many, so that a large change takes little memory. */
  private static final int ROWS_IN_A_STEP = 1 << 16;

  private final long id;
  private final Dataflow dataflow;
  private final Output output;
  private final PlanNode.Scan input;
  private final boolean keepsTotals;
  private Writer writer = (table, changes) -> {};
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

  /** One that gives the change of an auxiliary view's input, and no more. */
  static Upkeep ofInput(KeptTable table, StateStore state) {
    return new Upkeep(table.id(), table.input(), null, state);
  }

  /** Some columns of rows in the layout of a bag. */
  static Batch select(Batch rows, List<Integer> columnIds) {
    return rows.select(columnIds.stream().mapToInt(column -> column - 1).toArray());
  }

  /** Goes on from the table's stored rows or, given none, from an empty table. */
  private Upkeep(long id, PlanNode plan, @Nullable Contents stored, StateStore state) {
    this.id = id;
    List<PlanNode.Scan> scans = PlanNodes.scans(plan);
    this.input = scans.stream().filter(it -> it.relation() != id).findFirst().orElseThrow();
    this.keepsTotals = scans.stream().anyMatch(it -> it.relation() == id);
    this.dataflow = new Dataflow(state);
    try {
      this.output = dataflow.add(plan, rows -> writer.write(id, rows));
      if (stored != null) {
        resume(Feed.allRows(stored));
      }
    } catch (RuntimeException | Error failure) {
      dataflow.close();
      throw failure;
    }
  }

  @Override
  public PlanNode.Scan input() {
    return input;
  }

  @Override
  public void sendTo(Writer other) {
    writer = other;
  }

  @Override
  public void add(Batch changes) {
    push(changes);
    if (!keepsTotals && waitingRows >= ROWS_IN_A_STEP) {
      flush();
    }
  }

  /** Takes rows with all the columns of the table's input. */
  void addWhole(Batch changes) {
    add(select(changes, input.selection().columnIds()));
  }

  /** Sends nothing before the next flush. */
  void push(Batch changes) {
    dataflow.push(input.relation(), changes);
    waitingRows += changes.size();
  }

  @Override
  public void flush(Feed stored) {
    flush();
  }

  /** Sends the table's change for all that has been added. */
  void flush() {
    waitingRows = 0;
    dataflow.finishStep();
    output.throwIfFailed();
    Verify.verify(output.rowError() == null, "a row that fails is left for the view to fail on");
  }

  @Override
  public void close() {
    dataflow.close();
  }

  private void resume(Feed stored) {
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
