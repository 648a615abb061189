package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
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

  static boolean isUniqueByKeys(MatchJoin join) {
    Select pairs = join.pairs();
    List<RexNode> keys =
        new Equalities(pairs)
            .classes().stream().map(members -> pairs.within(1, members.get(1))).toList();
    return Constraints.isUnique(
        Rels.project(join.right(), keys), ImmutableBitSet.range(keys.size()));
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    return join.kind() == MatchJoin.Kind.SEMI && isUniqueByKeys(join)
        ? join.pairs().withOutputs(Rexes.columns(join)).toRel()
        : null;
  }
}
