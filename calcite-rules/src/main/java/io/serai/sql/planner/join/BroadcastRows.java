package io.serai.sql.planner.join;

import io.serai.sql.plan.Broadcast;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.rel.Constrained;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Operator;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** An input of a join that every member of a cluster holds whole. */
public final class BroadcastRows extends Operator implements Constrained, Explainable, Lowerable {
  public BroadcastRows(RelNode input) {
    super(List.of(input), typesOf(input));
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
    return "Broadcast to every member";
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new Broadcast(inputs.get(0));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new BroadcastRows(inputs.get(0));
  }
}
