package io.serai.sql.planner.rel;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/** −R: the same rows with their weights negated. */
public final class Negate extends Operator {
  public Negate(RelNode input) {
    super(List.of(input), typesOf(input));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Negate(inputs.get(0));
  }
}
