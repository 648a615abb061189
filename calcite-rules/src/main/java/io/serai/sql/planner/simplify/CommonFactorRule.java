package io.serai.sql.planner.simplify;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Pulls what all branches of an OR have in common out of it, where it can be a join's key.
 *
 * <pre>(a AND b) OR (a AND c) = a AND (b OR c)</pre>
 */
public final class CommonFactorRule extends SelectRule {
  @Override
  protected Select rewrite(Select select) {
    return select.withConditions(
        select.conditions().stream().flatMap(condition -> factors(condition).stream()).toList());
  }

  private static List<RexNode> factors(RexNode condition) {
    if (!condition.isA(SqlKind.OR)) {
      return List.of(condition);
    }
    List<RexNode> branches = Scalars.operands(condition);
    List<RexNode> common = new ArrayList<>(Conditions.conjuncts(branches.get(0)));
    for (int i = 1; i < branches.size() && !common.isEmpty(); i++) {
      common.retainAll(Conditions.conjuncts(branches.get(i)));
    }
    if (common.isEmpty()) {
      return List.of(condition);
    }
    List<RexNode> rests = new ArrayList<>();
    for (RexNode branch : branches) {
      List<RexNode> rest = new ArrayList<>(Conditions.conjuncts(branch));
      rest.removeAll(common);
      if (rest.isEmpty()) {
        return common;
      }
      rests.add(Rexes.and(rest));
    }
    common.add(Rexes.or(rests));
    return common;
  }
}
