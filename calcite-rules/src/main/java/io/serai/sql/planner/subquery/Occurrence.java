package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Subquery;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * A subquery at its place in an expression.
 *
 * @param replace gives the whole expression with a value in the subquery's place
 * @param reach is true of the rows for which evaluation comes to that place
 */
public record Occurrence(Subquery subquery, UnaryOperator<RexNode> replace, RexNode reach) {

  /** The subquery that is evaluated first, which therefore has none in its arguments or reach. */
  static @Nullable Occurrence first(RexNode expression) {
    List<RexNode> operands = Scalars.operands(expression);
    for (int i = 0; i < operands.size(); i++) {
      Occurrence inner = first(operands.get(i));
      if (inner != null) {
        return inner.within(expression, i);
      }
    }
    Subquery subquery = Subquery.of(expression);
    return subquery == null ? null : new Occurrence(subquery, value -> value, Scalars.TRUE);
  }

  /** Whether any expression of a plan holds a subquery. */
  public static boolean isIn(RelNode plan) {
    return isIn(OuterValues.expressions(plan));
  }

  static boolean isIn(RexNode expression) {
    return expression instanceof RexSubQuery || isIn(Scalars.operands(expression));
  }

  static boolean isIn(List<RexNode> expressions) {
    return expressions.stream().anyMatch(Occurrence::isIn);
  }

  private Occurrence within(RexNode call, int position) {
    return new Occurrence(
        subquery,
        value -> {
          List<RexNode> operands = new ArrayList<>(Scalars.operands(call));
          operands.set(position, replace.apply(value));
          return Scalars.withOperands(call, operands);
        },
        reach(call, position));
  }

  private RexNode reach(RexNode call, int position) {
    List<RexNode> branches = new ArrayList<>();
    boolean isResult = false;
    for (int i = 0; i < position; i++) {
      RexNode earlier = Scalars.operands(call).get(i);
      isResult = call.isA(SqlKind.CASE) && i % 2 == 0;
      branches.addAll(
          switch (call.getKind()) {
            case AND -> List.of(Rexes.not(earlier), Scalars.FALSE);
            case OR -> List.of(earlier, Scalars.FALSE);
            case COALESCE -> List.of(Rexes.not(Rexes.isNull(earlier)), Scalars.FALSE);
            case CASE ->
                isResult ? List.of(earlier, i + 1 == position ? reach : Scalars.FALSE) : List.of();
            default -> List.of();
          });
    }
    if (branches.isEmpty()) {
      return reach;
    }
    branches.add(isResult ? Scalars.FALSE : reach);
    return Rexes.caseOf(Type.BOOLEAN, branches);
  }
}
