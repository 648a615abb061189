package io.serai.sql.planner.rel;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.TextFormat;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.SearchKey.Test;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * {@code low < high} or {@code low <= high}, whichever way round it was written.
 *
 * @param low {@linkplain Keys#unwrapped unwrapped}, as is the other side
 */
public record Inequality(RexNode low, RexNode high, boolean isStrict) {
  public static @Nullable Inequality of(RexNode condition) {
    List<RexNode> sides = Scalars.operands(condition).stream().map(Keys::unwrapped).toList();
    return switch (condition.getKind()) {
      case LESS_THAN -> new Inequality(sides.get(0), sides.get(1), true);
      case LESS_THAN_OR_EQUAL -> new Inequality(sides.get(0), sides.get(1), false);
      case GREATER_THAN -> new Inequality(sides.get(1), sides.get(0), true);
      case GREATER_THAN_OR_EQUAL -> new Inequality(sides.get(1), sides.get(0), false);
      default -> null;
    };
  }

  /**
   * For a condition that compares something of one input of a join with something of another, what
   * an ordered index can serve of it. A single row needs no index.
   *
   * <p>The result cannot fail. If the condition can, the result is weaker: a side that raises an
   * error sets no bound, so its pairs reach the condition itself and raise the error there.
   */
  public static @Nullable Inequality across(Select join, RexNode condition) {
    Inequality inequality = of(condition);
    if (inequality == null) {
      return null;
    }
    int low = join.onlyInputOf(inequality.low);
    int high = join.onlyInputOf(inequality.high);
    boolean isAcross =
        low >= 0
            && high >= 0
            && low != high
            && !Constraints.hasAtMostOneRow(join.inputs().get(low))
            && !Constraints.hasAtMostOneRow(join.inputs().get(high));
    if (!isAcross || !Scalars.canFail(condition)) {
      return isAcross ? inequality : null;
    }
    RexNode least = orExtreme(inequality.low, false);
    RexNode greatest = orExtreme(inequality.high, true);
    return least == null || greatest == null ? null : new Inequality(least, greatest, false);
  }

  /** Null if the side can fail, and its type has no such extreme. */
  private static @Nullable RexNode orExtreme(RexNode side, boolean greatest) {
    if (!Scalars.canFail(side)) {
      return side;
    }
    Kind kind = RelTypes.typeOf(side).kind();
    String text =
        switch (kind) {
          case SMALLINT, INTEGER, BIGINT ->
              Long.toString(greatest ? Long.MAX_VALUE : Long.MIN_VALUE);
          case REAL, DOUBLE, NUMERIC -> greatest ? "NaN" : "-Infinity";
          case DATE, TIMESTAMP, TIMESTAMPTZ -> greatest ? "infinity" : "-infinity";
          default -> null;
        };
    if (text == null) {
      return null;
    }
    Type type = kind.isInteger() ? Type.BIGINT : Type.of(kind);
    return Rexes.attempt(side, Rexes.literal(TextFormat.of(type, ZoneOffset.UTC).parse(text)));
  }

  /**
   * The one or two that an index had best serve: both ends of one range if there is one, and
   * otherwise a lower and an upper bound if there are both.
   *
   * @param isIndexed tells the sides that belong to the indexed rows from those of the probe
   */
  public static List<Inequality> narrowest(List<Inequality> all, Predicate<RexNode> isIndexed) {
    List<Inequality> best = all.subList(0, Math.min(2, all.size()));
    for (Inequality upper : all) {
      for (Inequality lower : all) {
        if (isIndexed.test(upper.low) && isIndexed.test(lower.high)) {
          best = List.of(upper, lower);
          if (upper.low.equals(lower.high) || upper.high.equals(lower.low)) {
            return best;
          }
        }
      }
    }
    return best;
  }

  /** What it demands of its low side or of its high side, given the other. */
  public Test test(boolean ofLow) {
    if (ofLow) {
      return isStrict ? Test.LESS : Test.LESS_OR_EQUAL;
    }
    return isStrict ? Test.GREATER : Test.GREATER_OR_EQUAL;
  }

  public Inequality map(UnaryOperator<RexNode> side) {
    return new Inequality(side.apply(low), side.apply(high), isStrict);
  }

  public RexNode toRex() {
    Type type = Keys.commonType(List.of(RelTypes.typeOf(low), RelTypes.typeOf(high)));
    return Rexes.compare(
        isStrict ? Comparison.LESS : Comparison.LESS_OR_EQUAL,
        Rexes.relabel(low, type),
        Rexes.relabel(high, type));
  }
}
