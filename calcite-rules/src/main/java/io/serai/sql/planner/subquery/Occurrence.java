package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.jspecify.annotations.Nullable;

/**
 * A subquery at its place in an expression.
 *
 * @param replace gives the whole expression with a value in the subquery's place
 * @param guard makes an expression NULL, unevaluated, for rows that never reach that place
 */
record Occurrence(
    RexSubQuery subquery, UnaryOperator<RexNode> replace, UnaryOperator<RexNode> guard) {

  /** The subquery that is evaluated first, which therefore has none in its operand or its guard. */
  static @Nullable Occurrence first(RexNode expression) {
    List<RexNode> operands = Scalars.operands(expression);
    for (int i = 0; i < operands.size(); i++) {
      Occurrence inner = first(operands.get(i));
      if (inner != null) {
        return inner.within(expression, i);
      }
    }
    return expression instanceof RexSubQuery subquery
        ? new Occurrence(subquery, value -> value, value -> value)
        : null;
  }

  /** What IN or ANY compares, such that computing it for every row raises no needless error. */
  RexNode operand() {
    RexNode operand = subquery.getOperands().get(0);
    return Scalars.canFail(operand) ? guard.apply(operand) : operand;
  }

  private Occurrence within(RexNode call, int position) {
    return new Occurrence(
        subquery,
        value -> {
          List<RexNode> operands = new ArrayList<>(Scalars.operands(call));
          operands.set(position, replace.apply(value));
          return Scalars.withOperands(call, operands);
        },
        value -> ifReached(call, position, guard.apply(value)));
  }

  private static RexNode ifReached(RexNode call, int position, RexNode value) {
    Type type = RelTypes.typeOf(value);
    RexNode none = Scalars.nullOf(type);
    List<RexNode> branches = new ArrayList<>();
    for (int i = 0; i < position; i++) {
      RexNode earlier = Scalars.operands(call).get(i);
      branches.addAll(
          switch (call.getKind()) {
            case AND -> List.of(Rexes.not(earlier), none);
            case OR -> List.of(earlier, none);
            case COALESCE -> List.of(Rexes.not(Rexes.isNull(earlier)), none);
            case CASE ->
                i % 2 == 1 ? List.of() : List.of(earlier, i + 1 == position ? value : none);
            default -> List.of();
          });
    }
    if (branches.isEmpty()) {
      return value;
    }
    branches.add(branches.get(branches.size() - 1).equals(none) ? value : none);
    return Rexes.caseOf(type, branches);
  }
}
