package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes no pairs where only the padded rows are wanted.
 *
 * <pre>σ[s.x IS NULL](R ⟕ S) = (R ▷ S) × NULL    if s.x is NULL in no pair</pre>
 */
public final class AntiJoinRule extends MatchFilterRule {
  @Override
  @Nullable RelNode filtered(MatchJoin join, RexNode condition) {
    if (join.kind() != MatchJoin.Kind.LEFT || !condition.isA(SqlKind.IS_NULL)) {
      return null;
    }
    int column = Keys.columnOf(Scalars.operands(condition).get(0));
    boolean isPadding =
        column >= join.leftWidth()
            && (Nulls.areRejected(join.conditions(), ImmutableBitSet.of(column))
                || Constraints.isNotNull(join.right(), column - join.leftWidth()));
    return isPadding ? unmatched(join) : null;
  }
}
