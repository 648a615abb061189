package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An outer join whose condition holds a subquery is a dependent join with a filter.
 *
 * <pre>
 * R ⟕[p] S = R ⧑left σ[p](S)
 * R ⟗[p] S = (R ⟕[p] S) ∪ pad(S ⧑anti σ[p](R))
 * </pre>
 */
public final class JoinConditionRule extends Rule<MatchJoin> {
  public JoinConditionRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    if (!Occurrence.isIn(join.conditions())) {
      return null;
    }
    if (join.kind() != MatchJoin.Kind.FULL) {
      return DependentJoin.matching(
          join.kind(), join.left(), detached(join.right()), List.of(), join.conditions());
    }
    int left = join.leftWidth();
    int right = join.right().getRowType().getFieldCount();
    RelNode unmatched =
        new MatchJoin(
            MatchJoin.Kind.ANTI,
            /* left= */ join.right(),
            /* right= */ join.left(),
            Scalars.move(join.conditions(), at -> at < left ? at + right : at - left));
    List<RexNode> padded = new ArrayList<>();
    RelTypes.typesOf(join.left()).forEach(type -> padded.add(Scalars.nullOf(type)));
    padded.addAll(Rexes.columns(unmatched));
    return Rels.union(List.of(join.as(MatchJoin.Kind.LEFT), Rels.project(unmatched, padded)));
  }

  /** A copy that is no part of the planner's graph, as a dependent join's query must be. */
  private static RelNode detached(RelNode vertex) {
    RelNode node = vertex.stripped();
    List<RelNode> inputs = node.getInputs().stream().map(JoinConditionRule::detached).toList();
    return inputs.isEmpty() ? node : node.copy(node.getTraitSet(), inputs);
  }
}
