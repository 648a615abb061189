package io.serai.sql.planner.subquery;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Routine;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The check that a scalar subquery has no second row, as a routine that generated code calls. */
public final class SingleRow {
  public static final Routine ROUTINE = routine();

  private SingleRow() {}

  /** Whether there is a row. */
  public static boolean check(long rows) {
    if (rows > 1) {
      throw SqlState.CARDINALITY_VIOLATION.error(
          "more than one row returned by a subquery used as an expression");
    }
    return rows == 1;
  }

  static RexNode isPresent(RexNode count) {
    return Rexes.call(ROUTINE, Type.BOOLEAN, List.of(count));
  }

  private static Routine routine() {
    try {
      return new Routine("single_row", SingleRow.class.getMethod("check", long.class), true);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
