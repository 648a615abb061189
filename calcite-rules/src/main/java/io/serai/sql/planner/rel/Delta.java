package io.serai.sql.planner.rel;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;

/**
 * ΔR: how a relation changes in one step, as rows with weights. The delta rules move it down until
 * it stands only on tables and constants, whose changes are given.
 */
public final class Delta extends Operator {
  public Delta(RelNode input) {
    super(List.of(input), typesOf(input));
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Delta(inputs.get(0));
  }
}
