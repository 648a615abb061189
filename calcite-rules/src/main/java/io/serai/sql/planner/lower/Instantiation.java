package io.serai.sql.planner.lower;

import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.function.Deferrals;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.plan.ValueNeeded;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Puts each run's parameters into a plan that was made without them, and bounds its scans anew.
 * Only the nodes that depend on a parameter are made again.
 */
public final class Instantiation {
  private static final int FIXED = -1;

  private final PlanNode plan;

  /** Each after its inputs, so the root is the last. */
  private final List<Step> steps = new ArrayList<>();

  /** A node to make again, and for each input the step that makes that, or {@link #FIXED}. */
  private record Step(PlanNode node, List<Integer> inputs) {}

  public Instantiation(PlanNode plan) {
    this.plan = plan;
    PlanNodes.rewrite(plan, this::stepOf);
  }

  /**
   * The plan with no deferred constant left.
   *
   * @throws ValueNeeded if these values call for a plan of their own
   */
  public PlanNode with(List<Value> parameters) {
    PlanNode[] made = new PlanNode[steps.size()];
    for (int i = 0; i < made.length; i++) {
      Step step = steps.get(i);
      PlanNode[] inputs = new PlanNode[step.inputs.size()];
      for (int input = 0; input < inputs.length; input++) {
        int maker = step.inputs.get(input);
        inputs[input] = maker == FIXED ? step.node.inputs().get(input) : made[maker];
      }
      made[i] = instance(step.node, List.of(inputs), parameters);
    }
    return made.length == 0 ? plan : made[made.length - 1];
  }

  private Integer stepOf(PlanNode node, List<Integer> inputs) {
    List<Expr> expressions = new ArrayList<>();
    node.with(
        node.inputs(),
        some -> {
          expressions.addAll(some);
          return some;
        });
    if (inputs.stream().allMatch(step -> step == FIXED)
        && expressions.stream().noneMatch(Instantiation::defers)) {
      return FIXED;
    }
    steps.add(new Step(node, inputs));
    return steps.size() - 1;
  }

  private static boolean defers(Expr expr) {
    return expr instanceof Expr.Deferred
        || expr.operands().stream().anyMatch(Instantiation::defers);
  }

  private static PlanNode instance(PlanNode node, List<PlanNode> inputs, List<Value> parameters) {
    PlanNode instance = node.with(inputs, expressions -> resolve(expressions, parameters));
    if (instance instanceof PlanNode.Compute compute
        && compute.input() instanceof PlanNode.Scan scan
        && !compute.conditions().isEmpty()) {
      return compute.with(List.of(bounded(scan, compute.conditions())), UnaryOperator.identity());
    }
    return instance;
  }

  private static PlanNode bounded(PlanNode.Scan scan, List<Expr> conditions) {
    Selection selection =
        ScanBounds.select(
            scan.selection().columnIds(),
            scan.types(),
            conditions.stream().map(Exprs::toRex).toList());
    return new PlanNode.Scan(scan.relation(), selection, scan.types());
  }

  private static List<Expr> resolve(List<Expr> expressions, List<Value> parameters) {
    Expr[] resolved = new Expr[expressions.size()];
    for (int i = 0; i < resolved.length; i++) {
      resolved[i] = Deferrals.resolve(expressions.get(i), parameters);
    }
    return List.of(resolved);
  }
}
