package io.serai.maintenance.recursion;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.maintenance.codegen.RowErrors;
import io.serai.maintenance.dataflow.Dataflow;
import io.serai.maintenance.dataflow.Output;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.OperatorContext;
import io.serai.sql.plan.Fixpoint;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Keeps W = body(W) by giving the body its own changes, the least depth first:
 *
 * <pre>ΔW at depth d = Δbody(ΔW at depths below d, Δinputs)</pre>
 *
 * A depth is final before any greater one is looked at, so a row never rests on itself, and a cycle
 * goes when the last way into it does.
 *
 * <p>State: that of the body's operators. Work: the body's, for each row whose depth changes.
 */
public final class FixpointOperator implements Operator {
  private final OperatorContext context;
  private final Dataflow body;
  private final Output bodyOutput;
  private final Frontier frontier;
  private final Runaway runaway = new Runaway();
  private final int[] withoutDepth;

  /** Holds a step's change back, since a row that only moves to another depth is no change. */
  private final Operator result;

  private final Map<Problem, Long> reported = new LinkedHashMap<>();

  public FixpointOperator(Fixpoint plan, OperatorContext context) {
    this.context = context;
    this.frontier = new Frontier(plan.body().types(), context.state());
    this.body = Dataflow.nested(context.state(), context::checkIn);
    this.bodyOutput = body.add(plan.body(), frontier::add);
    this.withoutDepth = IntStream.range(0, plan.types().size()).toArray();
    this.result =
        context.isInsertOnly()
            ? Operator.into(context.output())
            : new Consolidation(plan.types(), context.state(), context.output());
  }

  @Override
  public void accept(int input, Batch changes) {
    body.push(input, changes);
  }

  @Override
  public void finish() {
    try {
      iterate();
    } catch (SeraiException failure) {
      throw failure.state().isLackOfRoom() ? Runaway.outOfRoom(failure) : failure;
    }
  }

  @Override
  public void close() {
    body.close();
  }

  private void iterate() {
    runaway.startStep();
    stepBody();
    while (!frontier.isEmpty() && !result.isSatisfied()) {
      int depth = frontier.leastDepth();
      if (!runaway.allows(depth)) {
        // The rest waits in the frontier, where the change that ends the recursion will cancel it.
        report(errors -> errors.add(Runaway.PROBLEM, 1));
        return;
      }
      frontier.takeLeast(this::derive);
      stepBody();
    }
    report(bodyOutput::sendErrors);
    result.finish();
  }

  private void derive(Batch rows) {
    runaway.count(rows);
    result.accept(0, rows.select(withoutDepth));
    body.push(Fixpoint.WORKING, rows);
  }

  private void stepBody() {
    body.finishStep();
    bodyOutput.throwIfFailed();
    if (context.isInsertOnly()) {
      report(bodyOutput::sendErrors);
    }
  }

  /** Replaces the errors that were reported last. */
  private void report(Consumer<RowErrors> current) {
    reported.forEach((problem, weight) -> context.errors().add(problem, -weight));
    reported.clear();
    current.accept((problem, weight) -> reported.merge(problem, weight, Long::sum));
    reported.forEach(context.errors()::add);
  }
}
