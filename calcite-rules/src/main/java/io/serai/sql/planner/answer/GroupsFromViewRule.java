package io.serai.sql.planner.answer;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A view of the same groups has their results as they are, whatever the aggregate functions. The
 * query may pick groups by their keys, and leave out a key that it fixes.
 *
 * <pre>π(σ[h](γ[K](σ[p ∧ q(K)](R)))) = π(σ[h ∧ q](V))    where V = π′(σ[h′](γ[K](σ[p](R)))), h ⇒ h′
 * </pre>
 */
final class GroupsFromViewRule extends FromViewRule {
  GroupsFromViewRule(StoredAnswers answers) {
    super(answers);
  }

  @Override
  @Nullable Function<ViewShape, @Nullable RelNode> matcher(RelNode node) {
    Select top = Select.merged(node);
    if (!(ViewShape.below(top) instanceof Aggregate aggregate)) {
      return null;
    }
    Grouping query = Grouping.of(aggregate);
    Function<List<Leaf>, List<Alignment>> alignments = Alignment.finder(query.source());
    return view -> {
      ViewShape.Groups groups = view.groups();
      // Without keys there is one row, even where there is no group.
      return groups == null
              || groups.source().leaves().size() != query.source().inputs().size()
              || groups.keys().isEmpty() != query.keys().isEmpty()
          ? null
          : firstOf(
              alignments.apply(groups.source().leaves()), it -> from(view, groups, it, query, top));
    };
  }

  private static @Nullable RelNode from(
      ViewShape view, ViewShape.Groups groups, Alignment aligned, Grouping query, Select top) {
    Substitution rows = Substitution.of(view, groups.source(), aligned);
    // HAVING would come to guard a condition that can fail.
    if (rows == null
        || Scalars.canFail(rows.residue())
        || (query.keys().isEmpty() && !rows.residue().isEmpty())) {
      return null;
    }
    List<RexNode> keys = query.keys().stream().map(rows::canonical).toList();
    if (!groups.keys().containsAll(keys)
        || !groups.keys().stream().allMatch(it -> keys.contains(it) || isFixed(it, rows))) {
      return null;
    }
    List<Integer> positions = new ArrayList<>(keys.stream().map(groups.keys()::indexOf).toList());
    for (Grouping.Call call : query.calls()) {
      int found = groups.calls().indexOf(call.map(rows::canonical));
      positions.add(found < 0 ? -1 : groups.keys().size() + found);
    }
    for (int column : Scalars.columns(top.conditions()).union(Scalars.columns(top.outputs()))) {
      if (positions.get(column) < 0) {
        return null;
      }
    }
    Select moved =
        new Select(
            view.top().inputs(),
            Scalars.move(top.conditions(), positions::get),
            Scalars.move(top.outputs(), positions::get));
    Substitution results = Substitution.of(view, view.rows(), Alignment.same(moved));
    List<RexNode> outputs = results == null ? null : results.derive(moved.outputs(), false);
    if (results == null || outputs == null) {
      return null;
    }
    List<RexNode> conditions = new ArrayList<>(rows.conditions());
    conditions.addAll(results.conditions());
    return rows.select(outputs).withConditions(conditions).toRel();
  }

  private static boolean isFixed(RexNode key, Substitution rows) {
    return rows.residue().stream()
        .map(Restriction::of)
        .anyMatch(
            it ->
                it != null
                    && it.comparison() == Comparison.EQUAL
                    && it.subject().equals(Keys.unwrapped(key)));
  }
}
