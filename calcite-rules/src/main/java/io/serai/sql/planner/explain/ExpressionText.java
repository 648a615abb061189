package io.serai.sql.planner.explain;

import io.serai.core.type.Kind;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.keep.Attempt;
import io.serai.sql.planner.scalar.Scalars;
import io.serai.sql.syntax.Quoting;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** An expression much as SQL writes it, for people to read. */
public final class ExpressionText {
  private ExpressionText() {}

  /** The text, given a name for each column. */
  public static String of(RexNode expression, IntFunction<String> columns) {
    if (expression instanceof RexInputRef column) {
      return columns.apply(column.getIndex());
    }
    Value value = Rexes.valueOf(expression);
    if (value != null) {
      return literal(value);
    }
    Expr.Moment moment = Rexes.momentOf(expression);
    if (moment != null) {
      return of(Exprs.toRex(moment.formula()), column -> "now()");
    }
    List<RexNode> operands = Scalars.operands(expression);
    if (Rexes.isRelabel(expression) || Rexes.isAttempt(expression)) {
      return of(operands.get(0), columns);
    }
    if (Attempt.isEvidence(expression)) {
      return expression.isA(SqlKind.CASE) ? "failed." + of(operands.get(1), columns) : "failed";
    }
    String members = MemberText.of(expression, it -> of(it, columns));
    if (members != null) {
      return members;
    }
    String infix = infix(expression);
    if (!infix.isEmpty()) {
      return operands.stream()
          .map(operand -> operand(expression, operand, columns))
          .collect(Collectors.joining(" " + infix + " "));
    }
    Routine routine = Rexes.routineOf(expression);
    if (routine != null && routine.name().equals(Routine.CAST)) {
      return operand(expression, operands.get(0), columns) + "::" + RelTypes.typeOf(expression);
    }
    return switch (expression.getKind()) {
      case NOT -> "NOT " + operand(expression, operands.get(0), columns);
      case IS_NULL -> operand(expression, operands.get(0), columns) + " IS NULL";
      case CASE -> caseOf(operands.stream().map(operand -> of(operand, columns)).toList());
      default ->
          (routine == null ? "coalesce" : routine.name())
              + Labels.list(operands.stream().map(operand -> of(operand, columns)).toList());
    };
  }

  private static String operand(RexNode call, RexNode operand, IntFunction<String> columns) {
    boolean bindsTighter = isConnective(call) && !isConnective(operand);
    String text = of(operand, columns);
    return infix(operand).isEmpty() || bindsTighter ? text : "(" + text + ")";
  }

  private static boolean isConnective(RexNode expression) {
    return switch (expression.getKind()) {
      case AND, OR -> true;
      default -> false;
    };
  }

  /** The symbol between an expression's operands; empty if it is not written that way. */
  private static String infix(RexNode expression) {
    Comparison comparison = Comparison.of(expression.getKind());
    if (comparison != null) {
      return comparison.symbol();
    }
    Routine routine = Rexes.routineOf(expression);
    if (routine != null) {
      boolean isSymbol = !Character.isLetter(routine.name().charAt(0));
      return isSymbol && Scalars.operands(expression).size() == 2 ? routine.name() : "";
    }
    return isConnective(expression) ? expression.getKind().name() : "";
  }

  private static String caseOf(List<String> operands) {
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      text.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
    }
    return text + " ELSE " + operands.get(operands.size() - 1) + " END";
  }

  private static String literal(Value value) {
    Kind kind = value.type().kind();
    if (value.isNull() || kind.isInteger() || kind.isFloat() || kind == Kind.NUMERIC) {
      return value.toString();
    }
    return kind == Kind.BOOLEAN
        ? Boolean.toString(value.equals(Value.TRUE))
        : Quoting.string(value.toString());
  }
}
