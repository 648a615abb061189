package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rels;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.scalar.Scalars;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.jspecify.annotations.Nullable;

/**
 * Moves a join's condition that holds a subquery to where the other rules find it.
 *
 * <pre>R ⋈ₚ S = σₚ(R × S)</pre>
 */
public final class JoinConditionRule extends Rule<Join> {
  public JoinConditionRule() {
    super(Join.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Join join) {
    return Occurrence.first(join.getCondition()) == null
        ? null
        : Rels.filter(
            Rels.join(join.getLeft(), join.getRight(), Scalars.TRUE), join.getCondition());
  }
}
