package io.serai.sql.function.set;

import io.serai.core.error.SeraiException;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.lang.reflect.Method;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in an expression for each row of a set. As a call, it goes through grouping like any
 * other, until a projection takes it out into an operator of its own.
 */
public final class SetCall {
  public static final Method EACH_ROW;

  static {
    try {
      EACH_ROW = SetCall.class.getMethod("eachRow", long.class);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  private SetCall() {}

  /** Takes the name of the function, the set that it gives and the zone that it works in. */
  public static Expr.Call of(String name, Expr set, ZoneId zone) {
    Routine routine = new Routine(name, EACH_ROW, true, true, zone);
    return new Expr.Call(routine, List.of(set), Generator.rowOf(set.type()));
  }

  public static boolean is(@Nullable Routine routine) {
    return routine != null && routine.method().equals(EACH_ROW);
  }

  public static boolean is(Expr expr) {
    return expr instanceof Expr.Call call && is(call.routine());
  }

  public static boolean isIn(Expr expr) {
    return is(expr) || expr.operands().stream().anyMatch(SetCall::isIn);
  }

  /** Runs only if the call is somewhere else than in a projection. */
  @SuppressWarnings("DoNotCallSuggester") // Generated code calls it.
  public static long eachRow(long set) {
    throw SeraiException.unsupported("a set-returning function in this place");
  }
}
