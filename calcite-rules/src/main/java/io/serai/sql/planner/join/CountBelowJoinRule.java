package io.serai.sql.planner.join;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the right side of a left join by its key, so that the join stores one row for each key.
 *
 * <pre>
 * γ[g; count(s.x), count(*)](R ⟕[k] S)
 *   = γ[g; sum(coalesce(c, 0)), sum(coalesce(n, 1))](R ⟕[k] γ[k; c = count(x), n = count(*)](S))
 * </pre>
 *
 * <p>Likewise for exact sums, {@code min} and {@code max}. The groups g must come from R, and the
 * arguments from S, and be NULL in a padded row.
 */
public final class CountBelowJoinRule extends Rule<Aggregate> {
  public CountBelowJoinRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    Grouping grouping = Grouping.of(aggregate);
    Select source = grouping.source();
    if (source.inputs().size() > 1
        || !(source.inputs().get(0).stripped() instanceof MatchJoin join)
        || join.kind() != MatchJoin.Kind.LEFT) {
      return null;
    }
    ImmutableBitSet right = join.pairs().columnsOf(1);
    ImmutableBitSet key = Scalars.columns(join.conditions()).intersect(right);
    boolean applies =
        !grouping.calls().isEmpty()
            && !Scalars.columns(grouping.keys()).intersects(right)
            && !Scalars.columns(source.conditions()).intersects(right)
            && grouping.calls().stream().allMatch(call -> addsUpInParts(call, right))
            && !key.isEmpty()
            && key.equals(plainKey(join))
            && !join.hasAtMostOneMatch();
    return applies ? split(grouping, join, key) : null;
  }

  /** The right columns that are keys of the join, and lose nothing by being grouped. */
  private static ImmutableBitSet plainKey(MatchJoin join) {
    ImmutableBitSet.Builder key = ImmutableBitSet.builder();
    for (var members : new Equalities(join.pairs()).classes()) {
      RexNode member = Objects.requireNonNull(members.get(1));
      if (Keys.columnOf(member) >= 0 && !Keys.hasVariants(RelTypes.typeOf(member))) {
        key.set(Keys.columnOf(member));
      }
    }
    return key.build();
  }

  private static boolean addsUpInParts(Call call, ImmutableBitSet right) {
    Kind kind = call.type().kind();
    boolean hasParts =
        switch (call.function()) {
          case COUNT, MIN, MAX -> true;
          case SUM -> kind == Kind.BIGINT || kind == Kind.NUMERIC;
          default -> false;
        };
    return hasParts
        && !call.distinct()
        && right.contains(Scalars.columns(call.arguments()))
        && !Scalars.canFail(call.arguments())
        && call.arguments().stream().allMatch(argument -> Nulls.isNull(argument, right));
  }

  private static RelNode split(Grouping grouping, MatchJoin join, ImmutableBitSet key) {
    Select pairs = join.pairs();
    int width = join.leftWidth();
    Grouping.Builder parts =
        new Grouping.Builder(
            Select.from(join.right()),
            key.asList().stream().map(at -> Rexes.column(join.right(), at - width)).toList());
    List<RexNode> partials = new ArrayList<>();
    for (Call call : grouping.calls()) {
      RexNode partial = parts.add(call.map(argument -> pairs.within(1, argument)));
      partials.add(Scalars.move(partial, at -> at + width));
    }
    RelNode joined =
        join.with(
            join.left(),
            parts.build(),
            Scalars.move(join.conditions(), at -> at < width ? at : width + key.indexOf(at)));
    Grouping.Builder totals =
        new Grouping.Builder(
            Select.from(joined).withConditions(grouping.source().conditions()), grouping.keys());
    return totals.build(
        call -> total(totals, call, partials.get(grouping.calls().indexOf(call)), grouping),
        grouping.calls());
  }

  private static RexNode total(
      Grouping.Builder totals, Call call, RexNode partial, Grouping grouping) {
    if (call.function() != Aggregation.COUNT) {
      return totals.add(Call.keepingType(call.function(), partial));
    }
    RexNode count = orElse(partial, call.arguments().isEmpty() ? 1 : 0);
    RexNode total = totals.add(Call.keepingType(Aggregation.SUM, count));
    return grouping.keys().isEmpty() ? orElse(total, 0) : total;
  }

  private static RexNode orElse(RexNode count, long otherwise) {
    return Rexes.coalesce(Type.BIGINT, List.of(count, Scalars.bigint(otherwise)));
  }
}
