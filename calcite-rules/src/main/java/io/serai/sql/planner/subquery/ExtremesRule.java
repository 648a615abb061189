package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Whether any row of a key is greater than a value, or differs from it, shows in the key's
 * extremes. A change that leaves those as they are then touches no left row.
 *
 * <pre>
 * R ⋉[k, x &lt; y] S  = R ⋉[k, x &lt; m] γ[k; m = max(y)](S)
 * R ⋉[k, x &lt;&gt; y] S = R ⋉[k, x is not NULL and not the only y] γ[k; min(y), max(y)](S)
 * </pre>
 *
 * <p>The same holds for anti and mark joins. For {@code <>} the extremes cost more than a look at
 * each row of a key that has few, so there the rule waits until it has estimates.
 */
public final class ExtremesRule extends Rule<MatchJoin> {
  private static final int RIGHT = 1;

  private final @Nullable Estimator estimator;

  public ExtremesRule(@Nullable Estimator estimator) {
    super(MatchJoin.class);
    this.estimator = estimator;
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    if (join.kind().isOuter()) {
      return null;
    }
    Select pairs = join.pairs();
    Equalities equalities = new Equalities(pairs);
    List<RexNode> filters = new ArrayList<>();
    List<RexNode> across = new ArrayList<>();
    for (RexNode condition : equalities.otherConditions()) {
      if (pairs.onlyInputOf(condition) == RIGHT) {
        filters.add(condition);
      } else if (Long.bitCount(pairs.inputsOf(condition)) == 2) {
        across.add(condition);
      }
    }
    List<RexNode> keys = equalities.classes().stream().map(members -> members.get(RIGHT)).toList();
    Test test = across.size() == 1 ? Test.of(pairs, across.get(0)) : null;
    if (test == null
        || Failures.canFail(filters)
        || Failures.canFail(keys)
        || join.hasAtMostOneMatch()) {
      return null;
    }

    UnaryOperator<RexNode> within = expression -> pairs.within(RIGHT, expression);
    if (test.comparison() == Comparison.NOT_EQUAL
        && !keys.isEmpty()
        && (estimator == null
            || estimator.hasFewRowsPer(join.right(), keys.stream().map(within).toList()))) {
      return null;
    }
    List<RexNode> present = new ArrayList<>(filters.stream().map(within).toList());
    RexNode value = within.apply(test.right());
    if (!Constraints.isNotNull(Select.from(join.right()), value)) {
      present.add(Rexes.not(Rexes.isNull(value)));
    }
    // For <>, a constant key gives no group where there are no rows. A NULL extreme does otherwise.
    boolean isOneRow = keys.isEmpty() && test.comparison() != Comparison.NOT_EQUAL;
    List<RexNode> groupKeys =
        keys.isEmpty() && !isOneRow ? List.of(Scalars.TRUE) : keys.stream().map(within).toList();
    Grouping.Builder summary =
        new Grouping.Builder(Select.from(join.right()).withConditions(present), groupKeys);
    List<RexNode> outputs = new ArrayList<>();
    keys.forEach(key -> outputs.add(summary.key(within.apply(key))));
    outputs.add(extreme(summary, test.comparison(), value));

    List<RexNode> conditions = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      if (condition.equals(across.get(0))) {
        conditions.add(test.against(join.leftWidth() + keys.size()));
      } else if (!filters.contains(condition)) {
        conditions.add(overKeys(condition, keys, join.leftWidth()));
      }
    }
    MatchJoin summed = join.with(join.left(), summary.build(outputs), conditions);
    // In a cross join, the extreme is a bound that moves.
    return isOneRow ? summed.decidedBy(summed.getInputs(), Rexes.and(conditions)) : summed;
  }

  /** For {@code <>} it is the only value, or NULL if there are several: that seldom changes. */
  private static RexNode extreme(Grouping.Builder summary, Comparison comparison, RexNode value) {
    Function<Aggregation, RexNode> of = it -> summary.add(Grouping.Call.keepingType(it, value));
    return switch (comparison) {
      case LESS, LESS_OR_EQUAL -> of.apply(Aggregation.MAX);
      case GREATER, GREATER_OR_EQUAL -> of.apply(Aggregation.MIN);
      default -> {
        RexNode least = of.apply(Aggregation.MIN);
        yield OneRow.when(
            List.of(Rexes.compare(Comparison.EQUAL, least, of.apply(Aggregation.MAX))), least);
      }
    };
  }

  private static RexNode overKeys(RexNode expression, List<RexNode> keys, int offset) {
    return keys.contains(expression)
        ? Rexes.column(offset + keys.indexOf(expression), RelTypes.typeOf(expression))
        : Scalars.mapOperands(expression, operand -> overKeys(operand, keys, offset));
  }

  /** A comparison, other than equality, of something on the left with something on the right. */
  private record Test(RexNode left, Comparison comparison, RexNode right) {
    static @Nullable Test of(Select pairs, RexNode condition) {
      if (Comparison.of(condition.getKind()) == null || condition.isA(SqlKind.EQUALS)) {
        return null;
      }
      List<RexNode> sides = Scalars.operands(condition);
      int at = pairs.onlyInputOf(sides.get(0)) == RIGHT ? 0 : 1;
      SqlKind kind = at == 0 ? condition.getKind().reverse() : condition.getKind();
      boolean isAcross =
          pairs.onlyInputOf(sides.get(at)) == RIGHT && pairs.onlyInputOf(sides.get(1 - at)) == 0;
      return isAcross && !Failures.canFail(sides.get(at))
          ? new Test(sides.get(1 - at), Objects.requireNonNull(Comparison.of(kind)), sides.get(at))
          : null;
    }

    /** The condition on the extreme in a column. */
    RexNode against(int column) {
      RexNode test = Rexes.compare(comparison, left, Rexes.column(column, RelTypes.typeOf(right)));
      return comparison == Comparison.NOT_EQUAL
          ? Rexes.coalesce(Type.BOOLEAN, List.of(test, Rexes.not(Rexes.isNull(left))))
          : test;
    }
  }
}
