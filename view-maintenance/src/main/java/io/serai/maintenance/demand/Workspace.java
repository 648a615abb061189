package io.serai.maintenance.demand;

import io.serai.core.column.Batch;
import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.PlanNode;
import java.util.List;
import java.util.function.Supplier;

/** The memory of one call, and the ordinary operators that run in it. Threads may share it. */
final class Workspace implements AutoCloseable {
  static final RowErrors IGNORED = (problem, weight) -> {};

  private final StateStore state;
  private final Runnable checkIn;
  private final boolean imagines;

  /**
   * @param imagines whether there are no real rows, so that whatever may have rows is taken to
   */
  Workspace(StateStore parent, Runnable checkIn, boolean imagines) {
    this.state = parent.child();
    this.checkIn = checkIn;
    this.imagines = imagines;
  }

  StateStore state() {
    return state;
  }

  void checkIn() {
    checkIn.run();
  }

  boolean imagines() {
    return imagines;
  }

  /** Adds up the weights of equal rows, and holds the result until the call ends. */
  Rows net(List<Type> types, Supply rows) {
    List<Batch> held = state.batchList();
    try (StateStore scratch = state.child()) {
      Consolidation net = new Consolidation(types, scratch, held::add);
      rows.sendTo(
          batch -> {
            checkIn();
            net.accept(0, batch);
          });
      net.finish();
    }
    return new Rows(held, imagines);
  }

  /** A scan of the rows that are given at a place in the list of inputs. */
  static PlanNode input(int place, List<Type> types) {
    return new PlanNode.Scan(place, Selection.of(Layout.bag(types).columnIds()), types);
  }

  /** Streams a plan over inputs that remove no row. */
  Supply fill(PlanNode plan, List<? extends Supply> inputs, RowErrors errors) {
    return oneStep(() -> new Steps(Dataflow.forFill(state), plan, checkIn), inputs, errors);
  }

  /** The net result of a plan over inputs of any weights. */
  Supply evaluate(PlanNode plan, List<? extends Supply> inputs, RowErrors errors) {
    return oneStep(() -> steps(plan), inputs, errors);
  }

  Steps steps(PlanNode plan) {
    return new Steps(new Dataflow(state), plan, checkIn);
  }

  @Override
  public void close() {
    state.close();
  }

  private static Supply oneStep(
      Supplier<Steps> start, List<? extends Supply> inputs, RowErrors errors) {
    return sink -> {
      try (Steps steps = start.get()) {
        steps.take(inputs, sink);
        steps.sendErrors(errors);
      }
    };
  }
}
