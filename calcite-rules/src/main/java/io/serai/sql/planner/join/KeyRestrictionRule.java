package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Demands of the right key what a filter below the join has demanded of the left one.
 *
 * <pre>σ[k &lt; 5](R) ⋉[r.k = s.k] S = σ[k &lt; 5](R) ⋉[r.k = s.k, s.k &lt; 5] S</pre>
 */
public final class KeyRestrictionRule extends Rule<MatchJoin> {
  public KeyRestrictionRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    Select left = Select.of(join.left());
    if (left == null || join.kind() == MatchJoin.Kind.FULL) {
      return null;
    }
    List<Integer> passed =
        left.outputs().stream()
            .map(output -> output instanceof RexInputRef column ? column.getIndex() : -1)
            .toList();
    List<RexNode> known = new ArrayList<>();
    for (RexNode condition : left.conditions()) {
      if (passed.containsAll(Scalars.columns(condition).asList())) {
        known.add(Scalars.move(condition, passed::indexOf));
      }
    }
    List<RexNode> conditions = conditionsGiven(join, known);
    return conditions.size() > join.conditions().size()
        ? join.with(join.left(), join.right(), conditions)
        : null;
  }

  /** The join's conditions, and those that follow for its right side from some on its left. */
  static List<RexNode> conditionsGiven(MatchJoin join, List<RexNode> onLeft) {
    Equalities equalities = new Equalities(join.pairs());
    Set<RexNode> conditions = new LinkedHashSet<>(join.conditions());
    onLeft.forEach(condition -> conditions.addAll(equalities.inferred(condition)));
    return List.copyOf(conditions);
  }
}
