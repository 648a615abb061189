package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.algebra.Subquery;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;

/** Whether a subquery could raise an error, judged before it has been simplified. */
final class Failures {
  private Failures() {}

  static boolean canFail(RelNode query) {
    for (RelNode node : Nodes.all(query)) {
      if ((node instanceof DependentJoin join && canFail(join.query()))
          || (node instanceof Separable own && own.canFail())) {
        return true;
      }
    }
    return canFail(OuterValues.expressions(query));
  }

  static boolean canFail(List<RexNode> expressions) {
    return expressions.stream().anyMatch(Failures::canFail);
  }

  static boolean canFail(RexNode expression) {
    if (!Scalars.canFail(expression)) {
      return false;
    }
    List<Subquery> subqueries = new ArrayList<>();
    return Scalars.canFail(Scalars.fold(plain(expression, subqueries)))
        || subqueries.stream().anyMatch(Failures::canFail);
  }

  /** Whether a query has at most one row for any outer values, which are constants to it. */
  static boolean hasAtMostOneRow(RelNode query) {
    RelNode fixed =
        OuterValues.replace(
            query, (index, type) -> Rexes.constant(new Expr.Deferred(new Expr.Input(index, type))));
    return Constraints.hasAtMostOneRow(fixed);
  }

  private static boolean canFail(Subquery subquery) {
    RelNode query = subquery.query();
    return canFail(subquery.arguments())
        || switch (subquery.form()) {
          case SCALAR -> canFail(query) || !hasAtMostOneRow(query);
          case EXISTS -> canFail(ExistsRule.bare(query));
          case ANY -> canFail(query);
        };
  }

  /** The expression with a column in place of what cannot be folded. */
  private static RexNode plain(RexNode expression, List<Subquery> found) {
    Subquery subquery = Subquery.of(expression);
    if (subquery != null) {
      found.add(subquery);
    }
    return subquery != null || expression instanceof RexDynamicParam
        ? Rexes.column(0, RelTypes.typeOf(expression))
        : Scalars.mapOperands(expression, operand -> plain(operand, found));
  }
}
