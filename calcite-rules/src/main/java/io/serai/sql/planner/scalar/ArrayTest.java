package io.serai.sql.planner.scalar;

import io.serai.core.value.Value;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Members;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** {@code subject = ANY (array)}, of a constant array. */
public record ArrayTest(RexNode subject, Expr array) {
  /** Recognizes the call, and then an answer for an empty array that is never true. */
  public static @Nullable ArrayTest of(RexNode condition) {
    List<RexNode> cases = Scalars.operands(condition);
    Routine routine = condition.isA(SqlKind.COALESCE) ? Rexes.routineOf(cases.get(0)) : null;
    if (routine == null || !routine.name().equals(Members.ANY)) {
      return null;
    }
    List<RexNode> operands = Scalars.operands(cases.get(0));
    Expr array = Rexes.constantOf(operands.get(1));
    return array != null
            && cases.size() == 2
            && isNeverTrue(cases.get(1))
            && String.valueOf(Rexes.valueOf(operands.get(2))).equals("=")
            && Keys.compareAlike(
                RelTypes.typeOf(operands.get(0)).kind(), array.type().element().kind())
        ? new ArrayTest(operands.get(0), array)
        : null;
  }

  private static boolean isNeverTrue(RexNode otherwise) {
    Expr constant = Rexes.constantOf(otherwise);
    return constant instanceof Expr.Deferred deferred
        ? deferred.formula() instanceof Expr.Call call && call.routine().name().equals("if_empty")
        : constant != null && !constant.equals(new Expr.Literal(Value.TRUE));
  }
}
