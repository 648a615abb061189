package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * An IN that must be true is a join, since there NULL is as good as false.
 *
 * <pre>σ[x IN Q](R) = π[R](R ⋈[x = y] distinct(Q))</pre>
 */
public final class SemiJoinRule extends Rule<Filter> {
  public SemiJoinRule() {
    super(Filter.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Filter filter) {
    List<RexNode> conditions = new ArrayList<>(Conditions.conjuncts(filter.getCondition()));
    for (int i = 0; i < conditions.size(); i++) {
      if (conditions.get(i) instanceof RexSubQuery in && in.isA(SqlKind.IN)) {
        RexNode value =
            Rexes.column(filter.getRowType().getFieldCount(), RelTypes.typesOf(in.rel).get(0));
        conditions.set(i, Rexes.compare(Comparison.EQUAL, in.getOperands().get(0), value));
        RelNode pairs = Rels.join(filter.getInput(), Rels.distinct(in.rel), Scalars.TRUE);
        return Rels.project(Rels.filter(pairs, Rexes.and(conditions)), Rexes.columns(filter));
      }
    }
    return null;
  }
}
