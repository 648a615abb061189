package io.serai.sql.planner.rel;

import io.serai.sql.planner.scalar.Conditions;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/**
 * A filter whose conditions are tried in order. Calcite's own takes {@code a AND b} for {@code b
 * AND a}, and so would ignore a rule that puts a guard first.
 */
final class OrderedFilter extends Filter {
  OrderedFilter(RelNode input, RexNode condition) {
    super(input.getCluster(), input.getTraitSet(), input, condition);
  }

  @Override
  public Filter copy(RelTraitSet traits, RelNode input, RexNode condition) {
    return new OrderedFilter(input, condition);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.input("input", getInput()).item("conditions", Conditions.conjuncts(condition));
  }
}
