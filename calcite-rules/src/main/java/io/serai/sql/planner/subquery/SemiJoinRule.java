package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * An EXISTS that must be true, or must be false, needs no mark.
 *
 * <pre>σ[EXISTS Q](R) = R ⧑semi Q        σ[NOT EXISTS Q](R) = R ⧑anti Q</pre>
 */
public final class SemiJoinRule extends Rule<RelNode> {
  public SemiJoinRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    Select select = SubqueryRule.subqueriesFirst(node);
    if (select == null || select.conditions().isEmpty()) {
      return null;
    }
    List<RexNode> rest = new ArrayList<>(select.conditions());
    RexNode condition = rest.remove(0);
    boolean isNegated = condition.isA(SqlKind.NOT);
    Subquery exists = Subquery.of(isNegated ? Scalars.operands(condition).get(0) : condition);
    if (exists == null
        || exists.form() != Subquery.Form.EXISTS
        || Occurrence.isIn(exists.arguments())) {
      return null;
    }
    RelNode join =
        new DependentJoin(
            isNegated ? MatchJoin.Kind.ANTI : MatchJoin.Kind.SEMI,
            select.inputs().get(0),
            ExistsRule.bare(exists.query()),
            exists.arguments(),
            Scalars.TRUE);
    return new Select(List.of(join), rest, select.outputs()).toRel();
  }
}
