package io.serai.sql.function;

import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.Value;
import io.serai.sql.plan.Expr;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a constant the representation of the operand beside it, so that words can meet as they are.
 */
public final class Tuning {
  private Tuning() {}

  /** A call with the same results and errors, which may be cheaper. */
  public static Expr.Call of(Expr.Call call) {
    List<Expr> operands = call.operands();
    for (int side = 0; operands.size() == 2 && side < 2; side++) {
      Expr other = Exprs.unlabelled(operands.get(1 - side));
      if (operands.get(side) instanceof Expr.Literal literal
          && other.type().precision() != Type.UNLIMITED
          && other.type().kind() == literal.type().kind()) {
        return tune(call, side, literal.value(), other.type());
      }
    }
    return call;
  }

  private static Expr.Call tune(Expr.Call call, int side, Value constant, Type type) {
    String name = call.routine().name();
    boolean byScale =
        type.kind() == Kind.NUMERIC
            && (Operators.COMPARISONS.contains(name) || name.equals("+") || name.equals("-"))
            && !Words.inHeap(constant.word())
            && Numerics.scale(constant.word()) < type.scale();
    boolean byPadding = type.kind() == Kind.CHAR && (name.equals("=") || name.equals("<>"));
    Value fitted =
        byScale || byPadding
            ? Constants.valueOf(
                new Casts(false)
                    .expand(
                        new CallSite(List.of(new Expr.Literal(constant)), type, ZoneOffset.UTC)))
            : null;
    if (fitted == null) {
      return call;
    }
    List<Expr> operands = new ArrayList<>(call.operands());
    operands.set(side, new Expr.Literal(fitted));
    return byPadding
        ? Library.call(Library.INTERNAL + name, call.type(), operands.get(0), operands.get(1))
        : new Expr.Call(call.routine(), operands, call.type());
  }
}
