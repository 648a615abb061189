package io.serai.sql.planner.simplify;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Moves NOT inwards, splits AND, drops repeats, and puts guards before what they guard.
 *
 * <pre>σ[1 / x > 0 AND NOT (x = 0 OR y &lt; 1)] = σ[x &lt;&gt; 0, y >= 1, 1 / x > 0]</pre>
 */
public final class NormalizeConditionsRule extends SelectRule {
  @Override
  protected Select rewrite(Select select) {
    return select.withConditions(
        select.conditions().stream()
            .flatMap(condition -> Conditions.conjuncts(withNotInside(condition)).stream())
            .distinct()
            .sorted(Conditions.SAFEST_FIRST)
            .toList());
  }

  private static RexNode withNotInside(RexNode condition) {
    return switch (condition.getKind()) {
      case NOT -> negated(Scalars.operands(condition).get(0));
      case AND, OR -> Scalars.mapOperands(condition, NormalizeConditionsRule::withNotInside);
      default -> condition;
    };
  }

  private static RexNode negated(RexNode condition) {
    List<RexNode> operands = Scalars.operands(condition);
    // The engine searches a list of constants in one step, as long as it stays whole.
    if (Restriction.alternatives(condition).size() > 1) {
      return Rexes.not(condition);
    }
    if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
      List<RexNode> negated = operands.stream().map(NormalizeConditionsRule::negated).toList();
      return condition.isA(SqlKind.AND) ? Rexes.or(negated) : Rexes.and(negated);
    }
    if (condition.isA(SqlKind.NOT)) {
      return withNotInside(operands.get(0));
    }
    Comparison comparison = Comparison.of(condition.getKind());
    return comparison == null
        ? Rexes.not(condition)
        : Rexes.compare(comparison.negated(), operands.get(0), operands.get(1));
  }
}
