package io.serai.sql.planner.answer;

import io.serai.sql.algebra.RelationScan;
import io.serai.sql.planner.index.OrderedScan;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A Startable takes the place of its fact, and of each dimension that is joined to that as it is in
 * the star. It must have one row for each fact.
 *
 * <pre>
 * F ⟕[f = k] D = π(W)    F ⋈[f = k] D = π(σ[k is not null](W))    where W = F ⟕ D ⟕ …
 * </pre>
 */
final class StarFromViewRule extends FromViewRule {
  StarFromViewRule(StoredAnswers answers) {
    super(answers);
  }

  @Override
  Function<ViewShape, @Nullable RelNode> matcher(RelNode node) {
    return view -> {
      StarShape star = view.star();
      StarJoins.Form form = star == null ? null : new StarJoins(star).over(node);
      if (star == null || form == null || !mayGain(form, star)) {
        return null;
      }
      RelNode answer = form.select().toRel();
      return needsOnlyHeld(answer, star) ? answer : null;
    };
  }

  private static boolean mayGain(StarJoins.Form form, StarShape star) {
    return form.joinsSaved() > 0
        || Scalars.columns(form.select().conditions()).intersects(ImmutableBitSet.of(star.order()));
  }

  private static boolean needsOnlyHeld(RelNode answer, StarShape star) {
    if (star.table().columnNames().size() == star.width()) {
      return true;
    }
    for (RelNode node : Nodes.all(ColumnPruner.prune(answer))) {
      Select select = Select.merged(node);
      if (!(node instanceof RelationScan)
          && ViewShape.below(select) instanceof OrderedScan scan
          && scan.stored().equals(star.table())
          && Scalars.columns(select.conditions()).union(Scalars.columns(select.outputs())).length()
              > star.width()) {
        return false;
      }
    }
    return true;
  }
}
