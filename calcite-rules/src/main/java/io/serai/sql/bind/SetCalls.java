package io.serai.sql.bind;

import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.function.Members;
import io.serai.sql.function.Signature;
import io.serai.sql.function.set.SetCall;
import io.serai.sql.plan.Expr;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Calls of set-returning functions in expressions, and where they may stand. */
final class SetCalls {
  private SetCalls() {}

  /** Each row of a function's set. A row of one named column is that column. */
  static Expr eachRow(Signature function, Expr set, ZoneId zone) {
    boolean needsZone = !set.type().isArray() && set.type().holds(Kind.TIMESTAMPTZ);
    Expr row = SetCall.of(function.name(), set, needsZone ? zone : ZoneOffset.UTC);
    Type type = row.type();
    return type.kind() == Kind.RECORD
            && type.members().size() == 1
            && !function.name().equals(FunctionRows.UNNEST)
        ? Members.field(row, 0)
        : row;
  }

  /** Refuses the result of a call if the clause has no room for it. */
  static void check(ExpressionBinder binder, Expr result, int position) {
    if (SetCall.is(Members.isField(result) ? result.operands().get(0) : result)) {
      Sightings sightings = binder.context().sightings();
      sightings.lastSetCall = Math.max(sightings.lastSetCall, position);
    }
    Clause clause = binder.clause();
    if (clause == Clause.FUNCTION) {
      return;
    }
    if (clause != Clause.RESULT && clause != Clause.GROUP_BY) {
      refuseIn(binder, result, clause.description());
    }
    if (result instanceof Expr.Call && needsDefinitions(result.type())) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error("function returning record called in context that cannot accept type record")
          .hint("Call it in FROM, with a column definition list.")
          .at(position);
    }
  }

  static Expr refuseIn(ExpressionBinder binder, Expr expr, String construct) {
    if (SetCall.isIn(expr)) {
      throw SqlState.FEATURE_NOT_SUPPORTED
          .error("set-returning functions are not allowed in " + construct)
          .hint("Move the function into FROM.")
          .at(binder.context().sightings().lastSetCall);
    }
    return expr;
  }

  static boolean needsDefinitions(Type row) {
    return row.kind() == Kind.RECORD && row.members().isEmpty();
  }
}
