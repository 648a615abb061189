package io.serai.sql.planner.scalar;

import io.serai.core.type.Kind;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.IndexScan.Test;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A condition that tells how some text starts: LIKE or {@code starts_with} of a constant. */
public record PrefixTest(RexNode subject, Test test, Expr constant) {
  public static @Nullable PrefixTest of(RexNode condition) {
    Routine routine = Rexes.routineOf(condition);
    List<RexNode> operands = Scalars.operands(condition);
    Expr constant = operands.size() == 2 ? Rexes.constantOf(operands.get(1)) : null;
    // A character value is compared without its padding, but matched with it.
    if (routine == null
        || constant == null
        || constant.type().kind() != Kind.TEXT
        || RelTypes.typeOf(operands.get(0)).kind() == Kind.CHAR) {
      return null;
    }
    return switch (routine.name()) {
      case "~~" -> new PrefixTest(operands.get(0), Test.LIKE, constant);
      case "^@", "starts_with" -> new PrefixTest(operands.get(0), Test.STARTS_WITH, constant);
      default -> null;
    };
  }
}
