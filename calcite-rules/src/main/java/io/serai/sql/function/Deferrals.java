package io.serai.sql.function;

import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.ValueNeeded;
import java.util.List;

/** Folds constants over parameters into formulas, and works them out once a run gives values. */
public final class Deferrals {
  /** The planner copies constants freely, so a formula could double with each level of a query. */
  private static final int MAX_FORMULA_SIZE = 100;

  private Deferrals() {}

  /** One constant for an expression whose operands are all constant. */
  static Expr.Deferred of(Expr expr) {
    List<Expr> formulas =
        expr.operands().stream()
            .map(operand -> operand instanceof Expr.Deferred inner ? inner.formula() : operand)
            .toList();
    Expr formula = Constants.withOperands(expr, formulas);
    if (isTooLarge(formula)) {
      throw new ValueNeeded();
    }
    return new Expr.Deferred(formula);
  }

  /**
   * The expression with a literal for each deferred constant.
   *
   * @throws ValueNeeded if these values make something fail that was planned as safe
   */
  public static Expr resolve(Expr expr, List<Value> parameters) {
    if (expr instanceof Expr.Deferred deferred) {
      Value value = Constants.valueOf(substitute(deferred.formula(), parameters));
      if (value == null) {
        throw new ValueNeeded();
      }
      return new Expr.Literal(value);
    }
    if (expr.operands().isEmpty()) {
      return expr;
    }
    List<Expr> operands = expr.operands().stream().map(it -> resolve(it, parameters)).toList();
    Expr resolved = Constants.withOperands(expr, operands);
    if (expr instanceof Expr.Call call && !Safety.staysSafe(call, (Expr.Call) resolved)) {
      throw new ValueNeeded();
    }
    return resolved;
  }

  static boolean isTooLarge(Expr formula) {
    return size(formula) > MAX_FORMULA_SIZE;
  }

  static Expr substitute(Expr formula, List<Value> parameters) {
    if (!(formula instanceof Expr.Input parameter)) {
      return Constants.withOperands(
          formula, formula.operands().stream().map(it -> substitute(it, parameters)).toList());
    }
    Value value = parameters.get(parameter.position());
    if (value.isNull()) {
      return new Expr.Literal(Value.nullOf(parameter.type()));
    }
    // Only the binder converts a value that came in another type.
    if (!value.type().equals(parameter.type())) {
      throw new ValueNeeded();
    }
    return new Expr.Literal(value);
  }

  private static int size(Expr expr) {
    return 1 + expr.operands().stream().mapToInt(Deferrals::size).sum();
  }
}
