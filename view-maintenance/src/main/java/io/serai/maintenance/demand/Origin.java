package io.serai.maintenance.demand;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Signature;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.scalar.Keys;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression without the wrappers that leave its equality and its order as they are.
 *
 * @param guards conditions that hold wherever the expression is not NULL
 */
record Origin(Expr value, List<Expr> guards) {
  private static final String CANONICAL = "canonical";
  private static final int GUARDED_OPERANDS = 3;

  /**
   * @param isNotNull whether only rows matter in which the expression is not NULL
   */
  static Origin of(Expr expr, boolean isNotNull) {
    List<Expr> guards = new ArrayList<>();
    Expr value = expr;
    while (true) {
      if (isWrapper(value)) {
        value = value.operands().get(0);
      } else if (isNotNull && isGuarded(value)) {
        guards.add(value.operands().get(0));
        value = value.operands().get(1);
      } else {
        return new Origin(value, guards);
      }
    }
  }

  /** Whether the words of two types can be compared with each other as they are. */
  static boolean compareAlike(Type a, Type b) {
    return a.members().isEmpty() ? Keys.compareAlike(a.kind(), b.kind()) : a.isHeldLike(b);
  }

  /** The value of the column that gives a key; null unless there is one such column and value. */
  @Nullable Expr undo(Expr key) {
    if (value instanceof Expr.Input) {
      return key;
    }
    if (!(value instanceof Expr.Call call) || !isWidening(call)) {
      return null;
    }
    Expr operand = call.operands().get(0);
    Signature back =
        Functions.cast(key.type(), operand.type().withoutModifiers(), Coercion.EXPLICIT);
    return back == null ? null : of(operand, false).undo(back.call(List.of(key), ZoneOffset.UTC));
  }

  /** The column for which a key can be {@linkplain #undo undone}. */
  int position() {
    Expr leaf = value;
    while (!leaf.operands().isEmpty()) {
      leaf = leaf.operands().get(0);
    }
    return ((Expr.Input) leaf).position();
  }

  private static boolean isWrapper(Expr expr) {
    boolean keepsValue =
        expr instanceof Expr.Call call
            ? call.routine().name().equals(CANONICAL)
            : expr instanceof Expr.Special special && special.form() == Expr.Form.RELABEL;
    return keepsValue && compareAlike(expr.type(), expr.operands().get(0).type());
  }

  /** As in {@code CASE WHEN guard THEN value END}. */
  private static boolean isGuarded(Expr expr) {
    return expr instanceof Expr.Special special
        && special.form() == Expr.Form.CASE
        && special.operands().size() == GUARDED_OPERANDS
        && special.operands().get(2) instanceof Expr.Literal otherwise
        && otherwise.value().isNull();
  }

  /** Whether it is a cast that the opposite one takes back. */
  private static boolean isWidening(Expr.Call call) {
    if (!call.routine().name().equals(Routine.CAST)) {
      return false;
    }
    Kind from = call.operands().get(0).type().kind();
    Kind to = call.type().kind();
    return (from.isInteger() && to == Kind.NUMERIC)
        || (from.isInteger() && from != Kind.BIGINT && to == Kind.DOUBLE)
        || (from == Kind.DATE && to == Kind.TIMESTAMP)
        || (from == Kind.CHAR && (to == Kind.TEXT || to == Kind.VARCHAR));
  }
}
