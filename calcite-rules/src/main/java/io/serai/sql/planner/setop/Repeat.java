package io.serai.sql.planner.setop;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.Copies;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Prunable;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Each row without its last column, as many times as that column says, which is at least once. */
public final class Repeat extends Operator implements Estimable, Explainable, Lowerable, Prunable {
  private Repeat(RelNode input) {
    super(List.of(input), typesOf(input).subList(0, input.getRowType().getFieldCount() - 1));
  }

  /** The keys of some groups, each as often as a count over the groups' columns says, if at all. */
  static RelNode of(RelNode groups, int keys, RexNode count) {
    List<RexNode> outputs = new ArrayList<>(Rexes.columns(groups).subList(0, keys));
    outputs.add(count);
    RexNode isPositive = Rexes.compare(Comparison.GREATER, count, Scalars.bigint(0));
    return new Repeat(new Select(List.of(groups), List.of(isPositive), outputs).toRel());
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate input = estimator.of(getInput(0));
    return new Estimate(input.rows(), input.columns().subList(0, width()));
  }

  @Override
  public String title(Labels labels) {
    return "Repeat " + labels.columns(getInput(0)).get(width()) + " times";
  }

  @Override
  public List<String> columns(Labels labels) {
    return labels.columns(getInput(0)).subList(0, width());
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new Copies(inputs.get(0));
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    return new Repeat(pruner.prune(getInput(0), needed.set(width())));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Repeat(inputs.get(0));
  }

  private int width() {
    return getRowType().getFieldCount();
  }
}
