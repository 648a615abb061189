package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A semi join in which a row has at most one match is an inner join, and so takes its place in the
 * order of the other joins.
 *
 * <pre>R ⋉[k, p] S = π[R](R ⋈[k, p] S)    if k is unique in S</pre>
 */
public final class UniqueMatchRule extends Rule<MatchJoin> {
  public UniqueMatchRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    return join.kind() == MatchJoin.Kind.SEMI && join.hasAtMostOneMatch()
        ? join.pairs().withOutputs(Rexes.columns(join)).toRel()
        : null;
  }
}
