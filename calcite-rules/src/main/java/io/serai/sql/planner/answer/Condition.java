package io.serai.sql.planner.answer;

import io.serai.core.value.Ordering;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.plan.Expr;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Restriction;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A condition, taken apart once so that it can be compared with many others.
 *
 * @param alternatives the comparisons of one subject with constants that it is the OR of, if it is
 */
record Condition(RexNode rex, List<Restriction> alternatives, boolean canFail) {
  static Condition of(RexNode rex) {
    return new Condition(rex, Restriction.alternatives(rex), Scalars.canFail(rex));
  }

  /** Whether it is the same test, perhaps with the sides of a comparison changed over. */
  boolean isSameAs(Condition other) {
    if (rex.hashCode() == other.rex.hashCode() && rex.equals(other.rex)) {
      return true;
    }
    List<RexNode> own = Scalars.operands(rex);
    List<RexNode> others = Scalars.operands(other.rex);
    return Comparison.of(rex.getKind()) != null
        && rex.getKind().reverse() == other.rex.getKind()
        && own.get(0).equals(others.get(1))
        && own.get(1).equals(others.get(0));
  }

  /** True only if the other is true wherever this is. */
  boolean implies(Condition other) {
    if (alternatives.isEmpty()) {
      return isSameAs(other)
          || (other.rex.isA(SqlKind.OR) && Scalars.operands(other.rex).contains(rex));
    }
    RexNode subject = alternatives.get(0).subject();
    if (other.alternatives.isEmpty()) {
      List<RexNode> operands = Scalars.operands(other.rex);
      return other.rex.isA(SqlKind.OR)
          ? operands.stream().anyMatch(branch -> implies(of(branch)))
          : other.rex.isA(SqlKind.NOT)
              && operands.get(0).isA(SqlKind.IS_NULL)
              && Keys.unwrapped(Scalars.operands(operands.get(0)).get(0)).equals(subject);
    }
    return subject.equals(other.alternatives.get(0).subject())
        && (isSameAs(other) || isWithin(other.alternatives));
  }

  /** Long lists are compared only for being the same, since this takes the product of lengths. */
  private boolean isWithin(List<Restriction> wider) {
    if ((long) alternatives.size() * wider.size() > 10_000) {
      return false;
    }
    for (Restriction narrow : alternatives) {
      boolean found = false;
      for (int i = 0; i < wider.size() && !found; i++) {
        found = implies(narrow, wider.get(i));
      }
      if (!found) {
        return false;
      }
    }
    return true;
  }

  private static boolean implies(Restriction narrow, Restriction wide) {
    if (!(narrow.constant() instanceof Expr.Literal given
        && wide.constant() instanceof Expr.Literal limit)) {
      return false;
    }
    Value a = given.value();
    Value b = limit.value();
    int order = Ordering.of(a.type()).compare(a.word(), a.heap(), b.word(), b.heap());
    Comparison test = narrow.comparison();
    boolean isAbove =
        narrow.boundsBelow() && (order > 0 || (order == 0 && test == Comparison.GREATER));
    boolean isBelow =
        narrow.boundsAbove() && (order < 0 || (order == 0 && test == Comparison.LESS));
    return switch (wide.comparison()) {
      case EQUAL -> order == 0 && test == Comparison.EQUAL;
      case NOT_EQUAL -> isAbove || isBelow || (order == 0 && test == Comparison.NOT_EQUAL);
      case GREATER -> isAbove;
      case GREATER_OR_EQUAL -> narrow.boundsBelow() && order >= 0;
      case LESS -> isBelow;
      case LESS_OR_EQUAL -> narrow.boundsAbove() && order <= 0;
    };
  }
}
