package io.serai.sql.planner.join;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** What follows from some columns being NULL. A false answer means "not known". */
public final class Nulls {
  private Nulls() {}

  /** Whether conditions cannot all be true then. */
  public static boolean areRejected(List<RexNode> conditions, ImmutableBitSet nulls) {
    return conditions.stream().anyMatch(condition -> isNever(true, condition, nulls));
  }

  /** Whether an expression is NULL then. */
  public static boolean isNull(RexNode expression, ImmutableBitSet nulls) {
    if (expression instanceof RexInputRef column) {
      return nulls.get(column.getIndex());
    }
    List<RexNode> operands = Scalars.operands(expression);
    if (isStrict(expression)) {
      return operands.stream().anyMatch(operand -> isNull(operand, nulls));
    }
    return switch (expression.getKind()) {
      case AND, OR, COALESCE -> operands.stream().allMatch(operand -> isNull(operand, nulls));
      case CASE -> isNullCase(operands, nulls);
      default -> expression.equals(Scalars.nullOf(RelTypes.typeOf(expression)));
    };
  }

  private static boolean isStrict(RexNode expression) {
    return Rexes.routineOf(expression) != null
        || Rexes.isRelabel(expression)
        || Comparison.of(expression.getKind()) != null
        || expression.isA(SqlKind.NOT);
  }

  private static boolean isNullCase(List<RexNode> operands, ImmutableBitSet nulls) {
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      if (!isNever(true, operands.get(i), nulls) && !isNull(operands.get(i + 1), nulls)) {
        return false;
      }
    }
    return isNull(operands.get(operands.size() - 1), nulls);
  }

  private static boolean isNever(boolean outcome, RexNode condition, ImmutableBitSet nulls) {
    List<RexNode> operands = Scalars.operands(condition);
    return switch (condition.getKind()) {
      case AND, OR ->
          condition.isA(SqlKind.AND) == outcome
              ? operands.stream().anyMatch(operand -> isNever(outcome, operand, nulls))
              : operands.stream().allMatch(operand -> isNever(outcome, operand, nulls));
      case NOT -> isNever(!outcome, operands.get(0), nulls);
      case IS_NULL -> !outcome && isNull(operands.get(0), nulls);
      default -> isNull(condition, nulls);
    };
  }
}
