package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Filters a side whose rows count only if they match, by the join's conditions on it alone.
 *
 * <pre>R ⟕[p, q(S)] S = R ⟕[p] σ[q](S)        R ⋉[p, q(R)] S = σ[q](R) ⋉[p] S</pre>
 *
 * <p>A condition that can fail stays, so that a row that joins nothing raises no error.
 */
public final class PushConditionRule extends Rule<MatchJoin> {
  public PushConditionRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    Select pairs = join.pairs();
    List<RexNode> onLeft = new ArrayList<>();
    List<RexNode> onRight = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      boolean mayMove = join.kind() != Kind.FULL && !Scalars.canFail(condition);
      if (mayMove && !Scalars.columns(condition).intersects(pairs.columnsOf(0))) {
        onRight.add(pairs.within(1, condition));
      } else if (mayMove && join.kind() == Kind.SEMI && pairs.onlyInputOf(condition) == 0) {
        onLeft.add(condition);
      } else {
        kept.add(condition);
      }
    }
    return kept.size() == join.conditions().size()
        ? null
        : join.with(Select.filter(join.left(), onLeft), Select.filter(join.right(), onRight), kept);
  }
}
