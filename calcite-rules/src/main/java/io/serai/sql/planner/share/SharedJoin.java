package io.serai.sql.planner.share;

import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.rel.Constrained;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Operator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Stands for a {@link JoinPart}. No rule moves anything through it, so its rows stay the same. */
final class SharedJoin extends Operator implements Constrained, Explainable, Lowerable {
  private final Function<PlanNode, JoinPart> lowering;

  SharedJoin(RelNode own, Function<PlanNode, JoinPart> lowering) {
    super(List.of(own), typesOf(own));
    this.lowering = lowering;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new SharedJoin(inputs.get(0), lowering);
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    return isUnique.test(getInput(0), columns);
  }

  @Override
  public boolean isNotNull(int column) {
    return Constraints.isNotNull(getInput(0), column);
  }

  @Override
  public String title(Labels labels) {
    return "Once filled, filter the shared join of " + Labels.source(getInput(0)) + " instead";
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return lowering.apply(inputs.get(0));
  }
}
