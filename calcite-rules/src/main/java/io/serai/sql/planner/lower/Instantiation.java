package io.serai.sql.planner.lower;

import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.function.Deferrals;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Term;
import io.serai.sql.plan.ValueNeeded;
import java.util.IdentityHashMap;
import java.util.List;

/** Puts one run's parameters into a plan that was made without them, and bounds its scans anew. */
public final class Instantiation {
  private final List<Value> parameters;
  private final IdentityHashMap<PlanNode, PlanNode> done = new IdentityHashMap<>();

  private Instantiation(List<Value> parameters) {
    this.parameters = parameters;
  }

  /**
   * The plan with no deferred constant left.
   *
   * @throws ValueNeeded if these values call for a plan of their own
   */
  public static PlanNode of(PlanNode plan, List<Value> parameters) {
    return parameters.isEmpty() ? plan : new Instantiation(parameters).node(plan);
  }

  private PlanNode node(PlanNode node) {
    PlanNode instance = done.get(node);
    if (instance == null) {
      instance = nodeAnew(node);
      done.put(node, instance);
    }
    return instance;
  }

  private PlanNode nodeAnew(PlanNode node) {
    List<PlanNode> inputs = node.inputs().stream().map(this::node).toList();
    if (node instanceof PlanNode.Compute compute) {
      List<Expr> conditions = resolve(compute.conditions());
      return new PlanNode.Compute(
          inputs.get(0) instanceof PlanNode.Scan scan && !conditions.isEmpty()
              ? bounded(scan, conditions)
              : inputs.get(0),
          conditions,
          resolve(compute.outputs()));
    }
    if (node instanceof PlanNode.Join join) {
      return new PlanNode.Join(
          inputs, join.terms().stream().map(this::term).toList(), join.types());
    }
    if (node instanceof PlanNode.Aggregate aggregate) {
      return new PlanNode.Aggregate(inputs.get(0), aggregate.key(), aggregate.calls());
    }
    if (node instanceof PlanNode.Sort sort) {
      return new PlanNode.Sort(inputs.get(0), sort.keys(), sort.offset(), sort.limit());
    }
    if (node instanceof PlanNode.Union) {
      return new PlanNode.Union(inputs);
    }
    return node instanceof PlanNode.Negate ? new PlanNode.Negate(inputs.get(0)) : node;
  }

  private static PlanNode bounded(PlanNode.Scan scan, List<Expr> conditions) {
    Selection selection =
        ScanBounds.select(
            scan.selection().columnIds(),
            scan.types(),
            conditions.stream().map(Exprs::toRex).toList());
    return new PlanNode.Scan(scan.relation(), selection, scan.types());
  }

  private Term term(Term term) {
    return new Term(
        term.probes().stream()
            .map(
                it ->
                    new Term.Probe(
                        it.input(), it.indexKey(), it.key(), resolve(it.conditions()), it.keep()))
            .toList());
  }

  private List<Expr> resolve(List<Expr> expressions) {
    return expressions.stream().map(expr -> Deferrals.resolve(expr, parameters)).toList();
  }
}
