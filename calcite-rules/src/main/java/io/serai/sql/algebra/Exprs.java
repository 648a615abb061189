package io.serai.sql.algebra;

import io.serai.core.type.Type;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Converts scalar expressions between the engine's form and Calcite's. */
public final class Exprs {
  private Exprs() {}

  public static RexNode toRex(Expr expr) {
    return toRex(expr, input -> Rexes.column(input.position(), input.type()));
  }

  /** Calcite's form, with whatever the function gives in place of each input. */
  public static RexNode toRex(Expr expr, Function<Expr.Input, RexNode> inputs) {
    if (expr instanceof Expr.Input input) {
      return inputs.apply(input);
    }
    if (expr instanceof Expr.Constant constant) {
      return Rexes.constant(constant);
    }
    if (expr instanceof Expr.Moment moment) {
      return Rexes.moment(moment);
    }
    List<RexNode> operands = new ArrayList<>(expr.operands().size());
    for (Expr operand : expr.operands()) {
      operands.add(toRex(operand, inputs));
    }
    if (expr instanceof Expr.Call call) {
      Comparison comparison = Comparison.of(call.routine().name());
      return comparison != null && areOfOneKind(call.operands())
          ? Rexes.compare(comparison, operands.get(0), operands.get(1))
          : Rexes.call(call.routine(), call.type(), operands);
    }
    return switch (((Expr.Special) expr).form()) {
      case AND -> Rexes.and(operands);
      case OR -> Rexes.or(operands);
      case NOT -> Rexes.not(operands.get(0));
      case IS_NULL -> Rexes.isNull(operands.get(0));
      case CASE -> Rexes.caseOf(expr.type(), operands);
      case COALESCE -> Rexes.coalesce(expr.type(), operands);
      case TRY -> Rexes.attempt(operands.get(0), operands.get(1));
      case COMPOSE -> Rexes.compose(expr.type(), operands);
      case RELABEL -> Rexes.relabel(operands.get(0), expr.type());
    };
  }

  /** The engine's form of an expression that holds no subquery. */
  public static Expr toExpr(RexNode expression) {
    Type type = RelTypes.typeOf(expression);
    if (expression instanceof RexInputRef column) {
      return new Expr.Input(column.getIndex(), type);
    }
    Expr constant = Rexes.constantOf(expression);
    if (constant != null) {
      return constant;
    }
    Expr moment = Rexes.momentOf(expression);
    if (moment != null) {
      return moment;
    }
    List<Expr> operands = new ArrayList<>();
    for (RexNode operand : ((RexCall) expression).getOperands()) {
      operands.add(toExpr(operand));
    }
    Routine routine = Rexes.routineOf(expression);
    if (routine != null) {
      return new Expr.Call(routine, List.copyOf(operands), type);
    }
    Comparison comparison = Comparison.of(expression.getKind());
    if (comparison != null) {
      List<Type> types = List.of(operands.get(0).type(), operands.get(1).type());
      return Functions.resolve(comparison.symbol(), types).call(operands, ZoneOffset.UTC);
    }
    return new Expr.Special(formOf(expression), List.copyOf(operands), type);
  }

  private static Expr.Form formOf(RexNode expression) {
    if (Rexes.isRelabel(expression)) {
      return Expr.Form.RELABEL;
    }
    if (Rexes.isAttempt(expression)) {
      return Expr.Form.TRY;
    }
    if (Rexes.isComposition(expression)) {
      return Expr.Form.COMPOSE;
    }
    return switch (expression.getKind()) {
      case AND -> Expr.Form.AND;
      case OR -> Expr.Form.OR;
      case NOT -> Expr.Form.NOT;
      case IS_NULL -> Expr.Form.IS_NULL;
      case CASE -> Expr.Form.CASE;
      case COALESCE -> Expr.Form.COALESCE;
      default -> throw new IllegalArgumentException("the engine has no form for " + expression);
    };
  }

  private static boolean areOfOneKind(List<Expr> operands) {
    return operands.size() == 2 && operands.get(0).type().kind() == operands.get(1).type().kind();
  }
}
