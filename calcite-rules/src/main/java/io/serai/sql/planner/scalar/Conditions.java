package io.serai.sql.planner.scalar;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Lists of conditions that must all be true, and are tried in order. */
public final class Conditions {
  /**
   * Conditions that cannot fail come first, so that they guard the others. Those follow in
   * PostgreSQL's order: the cheapest first, and otherwise as written.
   */
  public static final Comparator<RexNode> SAFEST_FIRST =
      Comparator.comparingInt(condition -> Scalars.canFail(condition) ? calls(condition) : 0);

  /** Conditions divided into those that go below an operator and those that stay above it. */
  public record Division(List<RexNode> below, List<RexNode> above) {}

  private Conditions() {}

  public static List<RexNode> conjuncts(RexNode condition) {
    return condition.equals(Scalars.TRUE) ? List.of() : split(SqlKind.AND, condition);
  }

  /** The operands of an AND or an OR, of which anything else is the only one. */
  public static List<RexNode> split(SqlKind connective, RexNode condition) {
    return condition.isA(connective) ? Scalars.operands(condition) : List.of(condition);
  }

  /** A condition that can fail never overtakes one that stays above, which may be its guard. */
  public static Division divide(List<RexNode> conditions, Predicate<RexNode> mayGoBelow) {
    List<RexNode> below = new ArrayList<>();
    List<RexNode> above = new ArrayList<>();
    for (RexNode condition : conditions) {
      boolean goes = mayGoBelow.test(condition) && (above.isEmpty() || !Scalars.canFail(condition));
      (goes ? below : above).add(condition);
    }
    return new Division(below, above);
  }

  private static int calls(RexNode expression) {
    int calls =
        Rexes.routineOf(expression) != null || Comparison.of(expression.getKind()) != null ? 1 : 0;
    for (RexNode operand : Scalars.operands(expression)) {
      calls += calls(operand);
    }
    return calls;
  }
}
