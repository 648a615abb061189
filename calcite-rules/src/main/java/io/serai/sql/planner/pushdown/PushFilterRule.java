package io.serai.sql.planner.pushdown;

import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Moves conditions below an operator that passes their columns through at the same positions. */
abstract class PushFilterRule<R extends RelNode> extends Rule<Filter> {
  private final Class<R> operator;

  PushFilterRule(Class<R> operator) {
    super(Filter.class);
    this.operator = operator;
  }

  /** Whether a condition on these columns keeps the same rows above the operator and below it. */
  abstract boolean commutes(R node, ImmutableBitSet columns);

  /** How many of the operator's first inputs are filtered. */
  int filteredInputs(R node) {
    return 1;
  }

  @Override
  protected final @Nullable RelNode rewrite(Filter filter) {
    if (!operator.isInstance(filter.getInput().stripped())) {
      return null;
    }
    R node = operator.cast(filter.getInput().stripped());
    Conditions.Division division =
        Conditions.divide(
            Conditions.conjuncts(filter.getCondition()),
            condition -> commutes(node, Scalars.columns(condition)));
    if (division.below().isEmpty()) {
      return null;
    }
    List<RelNode> inputs = new ArrayList<>(node.getInputs());
    for (int i = 0; i < filteredInputs(node); i++) {
      inputs.set(i, Select.filter(inputs.get(i), division.below()));
    }
    return Select.filter(node.copy(node.getTraitSet(), inputs), division.above());
  }
}
