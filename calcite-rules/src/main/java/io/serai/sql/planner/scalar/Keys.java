package io.serai.sql.planner.scalar;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Functions;
import io.serai.sql.function.Routine;
import io.serai.sql.plan.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Bridges SQL's equality, under which 1.0 is 1.00, and the engine's, which compares bits. */
public final class Keys {
  private static final String CANONICAL = "canonical";

  private Keys() {}

  /** Whether two values of the type can be equal and yet be written differently. */
  public static boolean hasVariants(Type type) {
    return !(Functions.canonical(new Expr.Input(0, type)) instanceof Expr.Input);
  }

  /** A stand-in whose bits are equal exactly when the values are. */
  public static RexNode canonical(RexNode value) {
    return Scalars.apply(value, Functions::canonical);
  }

  /** Whether a value is the {@link #canonical} stand-in for one that has variants. */
  public static boolean isCanonical(RexNode value) {
    Routine routine = Rexes.routineOf(value);
    return routine != null && routine.name().equals(CANONICAL);
  }

  /** {@code a IS NOT DISTINCT FROM b}, for operands of one kind. */
  public static RexNode notDistinct(RexNode a, RexNode b) {
    return Rexes.coalesce(
        Type.BOOLEAN,
        List.of(
            Rexes.compare(Comparison.EQUAL, a, b),
            Rexes.compare(Comparison.EQUAL, Rexes.isNull(a), Rexes.isNull(b))));
  }

  /**
   * The two {@linkplain #unwrapped unwrapped} values that a condition holds of just if they are
   * equal or both NULL, however that is written; none if it is any other condition.
   */
  public static List<RexNode> notDistinctSides(RexNode condition) {
    boolean isNegated = condition.isA(SqlKind.NOT);
    RexNode either = isNegated ? Scalars.operands(condition).get(0) : condition;
    List<RexNode> ways = Scalars.operands(either);
    SqlKind comparison = isNegated ? SqlKind.NOT_EQUALS : SqlKind.EQUALS;
    if (ways.size() != 2) {
      return List.of();
    }
    if (either.isA(SqlKind.COALESCE)) {
      return compared(ways.get(0), comparison, ways.get(1), comparison);
    }
    int equality = ways.get(0).isA(SqlKind.EQUALS) ? 0 : 1;
    return condition.isA(SqlKind.OR)
        ? compared(ways.get(equality), SqlKind.EQUALS, ways.get(1 - equality), SqlKind.AND)
        : List.of();
  }

  /** The sides of a comparison, if another condition connects a test for NULL of each. */
  private static List<RexNode> compared(
      RexNode values, SqlKind comparison, RexNode nulls, SqlKind connective) {
    List<RexNode> tests = Scalars.operands(nulls);
    if (!values.isA(comparison)
        || !nulls.isA(connective)
        || !tests.stream().allMatch(test -> test.isA(SqlKind.IS_NULL))) {
      return List.of();
    }
    List<RexNode> sides = Scalars.operands(values).stream().map(Keys::unwrapped).toList();
    List<RexNode> tested =
        tests.stream().map(it -> unwrapped(Scalars.operands(it).get(0))).toList();
    return Set.copyOf(sides).equals(Set.copyOf(tested)) ? sides : List.of();
  }

  /** The type under which values of several comparable types are matched. */
  public static Type commonType(List<Type> types) {
    int scale = types.get(0).scale();
    boolean oneScale =
        types.stream()
            .allMatch(
                type ->
                    type.kind() == Kind.NUMERIC
                        && type.precision() != Type.UNLIMITED
                        && type.scale() == scale);
    return oneScale
        ? types.stream().max(Comparator.comparingInt(Type::precision)).orElseThrow()
        : Functions.commonType("JOIN", new ArrayList<@Nullable Type>(types));
  }

  /** The expression without any wrapper that leaves its order and its equality as they are. */
  public static RexNode unwrapped(RexNode expression) {
    if (!Rexes.isRelabel(expression) && !isCanonical(expression)) {
      return expression;
    }
    RexNode operand = Scalars.operands(expression).get(0);
    return compareAlike(RelTypes.typeOf(expression).kind(), RelTypes.typeOf(operand).kind())
        ? unwrapped(operand)
        : expression;
  }

  /** The position of the column that an expression merely wraps, or -1. */
  public static int columnOf(RexNode expression) {
    return unwrapped(expression) instanceof RexInputRef column ? column.getIndex() : -1;
  }

  /** Whether the words of two kinds can be compared with each other as they are. */
  public static boolean compareAlike(Kind a, Kind b) {
    return a == b
        || (a.isInteger() && b.isInteger())
        || (a.isFloat() && b.isFloat())
        || (a.isText() && b.isText() && a != Kind.CHAR && b != Kind.CHAR);
  }
}
