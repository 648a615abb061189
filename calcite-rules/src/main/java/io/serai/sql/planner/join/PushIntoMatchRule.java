package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.jspecify.annotations.Nullable;

/**
 * Filters the left rows before they are matched, and with them the right rows of equal keys.
 *
 * <pre>σ[r.k &lt; 5](R ⟕[r.k = s.k] S) = σ[k &lt; 5](R) ⟕[r.k = s.k, s.k &lt; 5] S</pre>
 *
 * <p>A condition that can fail stays above, where other joins may yet have dropped its row.
 */
public final class PushIntoMatchRule extends Rule<Filter> {
  public PushIntoMatchRule() {
    super(Filter.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter) {
    if (!(filter.getInput().stripped() instanceof MatchJoin join) || join.kind() == Kind.FULL) {
      return null;
    }
    Conditions.Division division =
        Conditions.divide(
            Conditions.conjuncts(filter.getCondition()),
            it -> Scalars.columns(it).length() <= join.leftWidth() && !Scalars.canFail(it));
    if (division.below().isEmpty()) {
      return null;
    }
    return Select.filter(
        join.with(
            Select.filter(join.left(), division.below()),
            join.right(),
            KeyRestrictionRule.conditionsGiven(join, division.below())),
        division.above());
  }
}
