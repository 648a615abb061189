package io.serai.sql.planner.join;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Joins nothing where one side is empty.
 *
 * <pre>∅ ⟕ S = ∅        R ⟕ ∅ = R × NULL        R ⋉ ∅ = ∅        R ▷ ∅ = R</pre>
 */
public final class EmptyMatchRule extends Rule<MatchJoin> {
  public EmptyMatchRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    if (isEmpty(join.right())) {
      return join.kind() == Kind.SEMI
          ? Select.emptyLike(join)
          : Select.from(join.left()).withOutputs(join.unmatched()).toRel();
    }
    return isEmpty(join.left()) && join.kind() != Kind.FULL ? Select.emptyLike(join) : null;
  }

  private static boolean isEmpty(RelNode node) {
    return node.stripped() instanceof ConstantRows constant && constant.rows().isEmpty();
  }
}
