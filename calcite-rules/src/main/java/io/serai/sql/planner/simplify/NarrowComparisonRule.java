package io.serai.sql.planner.simplify;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;

/**
 * Casts the constant in place of the column, which can then bound a scan.
 *
 * <pre>day::timestamp &lt; timestamp '2020-01-01 00:00' = day &lt; date '2020-01-01'</pre>
 */
public final class NarrowComparisonRule extends SelectRule {
  private static final Set<String> CASTS = Set.of(Routine.CAST, "widen");

  @Override
  protected Select rewrite(Select select) {
    return select.withConditions(
        select.conditions().stream().map(NarrowComparisonRule::narrowed).toList());
  }

  private static RexNode narrowed(RexNode condition) {
    Restriction restriction = Restriction.of(condition);
    Routine routine = restriction == null ? null : Rexes.routineOf(restriction.subject());
    if (restriction == null || routine == null || !CASTS.contains(routine.name())) {
      return condition;
    }
    RexNode narrow = Scalars.operands(restriction.subject()).get(0);
    Type type = RelTypes.typeOf(narrow);
    if (!keepsOrder(type.kind(), restriction.constant().type().kind())) {
      return condition;
    }
    RexNode wide = Rexes.literal(restriction.constant().value());
    RexNode constant = Scalars.fold(Scalars.cast(wide, type));
    RexNode back = Scalars.withOperands(restriction.subject(), List.of(constant));
    RexNode isExact = Scalars.fold(Rexes.compare(Comparison.EQUAL, back, wide));
    return isExact.equals(Scalars.TRUE)
        ? Rexes.compare(restriction.comparison(), narrow, constant)
        : condition;
  }

  private static boolean keepsOrder(Kind from, Kind to) {
    return (from == Kind.DATE && to == Kind.TIMESTAMP) || (from.isInteger() && to == Kind.NUMERIC);
  }
}
