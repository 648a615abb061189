package io.serai.sql.function;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.util.List;
import java.util.function.BinaryOperator;

/** Builds the expressions that definitions expand to. */
final class Exprs {
  private Exprs() {}

  static Expr relabel(Expr operand, Type type) {
    Expr value = unlabelled(operand);
    return value.type().equals(type) ? value : special(Expr.Form.RELABEL, type, value);
  }

  static Expr unlabelled(Expr expr) {
    return expr instanceof Expr.Special special && special.form() == Expr.Form.RELABEL
        ? unlabelled(special.operands().get(0))
        : expr;
  }

  static Expr special(Expr.Form form, Type type, Expr... operands) {
    return new Expr.Special(form, List.of(operands), type);
  }

  static Expr isNull(Expr operand) {
    return special(Expr.Form.IS_NULL, Type.BOOLEAN, operand);
  }

  static Expr text(String text) {
    Heap heap = new Heap();
    return new Expr.Literal(Value.of(Type.TEXT, Words.of(text, heap), heap));
  }

  static Expr.Call infallible(Expr.Call call) {
    return new Expr.Call(call.routine().infallible(), call.operands(), call.type());
  }

  /** Joins operands with an associative operation, in a tree no deeper than it must be. */
  static Expr balanced(List<Expr> operands, BinaryOperator<Expr> join) {
    int half = operands.size() / 2;
    return half == 0
        ? operands.get(0)
        : join.apply(
            balanced(operands.subList(0, half), join),
            balanced(operands.subList(half, operands.size()), join));
  }
}
