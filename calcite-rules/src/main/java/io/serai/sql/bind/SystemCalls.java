package io.serai.sql.bind;

import io.serai.core.type.Type;
import io.serai.sql.function.Constants;
import io.serai.sql.function.Functions;
import io.serai.sql.plan.Expr;
import io.serai.sql.system.SystemState;
import java.util.List;

/** Gives the calls that look into the catalog or the session what they look into. */
final class SystemCalls {
  private SystemCalls() {}

  /** The expression itself, unless it is such a call. */
  static Expr connect(Context context, Expr expr, int position) {
    return expr instanceof Expr.Call call && call.routine().readsSystem()
        ? connect(context, call, call.routine().name(), position)
        : expr;
  }

  /** Whether values of a type, or the elements of one, are printed as the names of objects. */
  static boolean hasNames(Type type) {
    return (type.isArray() ? type.element() : type).kind().namesObject();
  }

  /** What a text names, as a {@code regclass} or one of its kin, or as an array of them. */
  static Expr byName(Context context, Expr text, Type type, int position) {
    Expr object =
        connect(
            context,
            Functions.internal(type.isArray() ? "by_names" : "by_name", type, List.of(text)),
            type.name(),
            position);
    // A stored text looks the name up whenever it is used.
    return text instanceof Expr.Literal && context.lifetime() == Lifetime.STATEMENT
        ? new Expr.Literal(Coercions.at(position, () -> Constants.evaluate(object)))
        : object;
  }

  /** Gives objects that have been made from numbers their names. */
  static Expr withNames(Context context, Expr objects, int position) {
    Type type = objects.type();
    String routine = type.isArray() ? "with_names" : "with_name";
    return connect(
        context, Functions.internal(routine, type, List.of(objects)), type.name(), position);
  }

  private static Expr connect(Context context, Expr expr, String what, int position) {
    Expr.Call call = (Expr.Call) expr;
    SystemState state = context.system(what, position);
    state.noteCall(what);
    return new Expr.Call(call.routine().with(state), call.operands(), call.type());
  }
}
