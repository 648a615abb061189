package io.serai.sql.planner.keep;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Adds a table's rows up before they are stored, by all else that is used of them.
 *
 * <pre>
 * γ[g; sum(r.x), sum(s.y), count(*), min(r.z)](R ⋈[k] S)
 *   = γ[g; sum(t), sum(s.y · n), sum(n), min(z)](A ⋈[k] S)    A = γ[g, k, z; t = sum(x), n = count(*)](R)
 * </pre>
 *
 * <p>S may be missing, or R be the left side of a left, semi, anti or mark join. The rule does not
 * apply if A would be grouped by a key of R or by the addends.
 */
public final class AuxiliaryTotalsRule extends Rule<Aggregate> {
  private static final Set<Aggregation> BLIND_TO_COPIES =
      Set.of(Aggregation.MIN, Aggregation.MAX, Aggregation.BIT_AND, Aggregation.BIT_OR);

  private final Keeping keeping;

  public AuxiliaryTotalsRule(Keeping keeping) {
    super(Aggregate.class);
    this.keeping = keeping;
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    Grouping grouping = Addends.exactly(Grouping.of(aggregate));
    if (!grouping.calls().stream().allMatch(AuxiliaryTotalsRule::takesTotals)) {
      return null;
    }
    Select source = grouping.source();
    if (source.inputs().size() == 1 && source.inputs().get(0) instanceof MatchJoin join) {
      return join.kind() == MatchJoin.Kind.FULL ? null : belowMatch(grouping, join);
    }
    for (int input = 0; input < source.inputs().size(); input++) {
      Extraction extraction = Extraction.of(source, input, keeping);
      RelNode rewritten =
          extraction == null
              ? null
              : overTotals(
                  grouping,
                  extraction,
                  extraction.filter(source.conditions()),
                  Extraction.Result::inputs);
      if (rewritten != null) {
        return rewritten;
      }
    }
    return null;
  }

  private static boolean takesTotals(Call call) {
    return Addends.addsUp(call) || call.distinct() || BLIND_TO_COPIES.contains(call.function());
  }

  private @Nullable RelNode belowMatch(Grouping grouping, MatchJoin join) {
    // A further input makes room for a mark, where the right side has no column.
    Select beside = new Select(List.of(join.left(), join.right(), join), List.of(), List.of());
    Extraction extraction = Extraction.of(beside, 0, keeping);
    if (extraction == null) {
      return null;
    }
    UnaryOperator<RexNode> test = it -> extraction.test(extraction.lift(it));
    List<RexNode> matching = join.conditions().stream().map(test).toList();
    return overTotals(
        grouping,
        extraction,
        grouping.source().conditions().stream().map(test).toList(),
        result -> List.of(join.with(result.inputs().get(0), join.right(), result.place(matching))));
  }

  private @Nullable RelNode overTotals(
      Grouping grouping,
      Extraction extraction,
      List<RexNode> conditions,
      Function<Extraction.Result, List<RelNode>> inputs) {
    List<RexNode> keys =
        grouping.keys().stream().map(extraction::lift).map(extraction::key).toList();
    PartialSums partials = new PartialSums(extraction, grouping);
    List<Call> calls = grouping.calls().stream().map(partials::over).toList();
    if (!saves(extraction.contents())) {
      return null;
    }
    Extraction.Result result = extraction.finish(keeping);
    Grouping.Builder totals =
        new Grouping.Builder(
            new Select(inputs.apply(result), result.place(conditions), List.of()),
            result.place(keys));
    return totals.build(
        call ->
            Addends.addsUp(call) ? Addends.total(totals, call, call.operand()) : totals.add(call),
        calls.stream().map(call -> call.map(result.place())).toList());
  }

  private static boolean saves(Contents contents) {
    RelNode values = contents.rows().withOutputs(contents.values()).toRel();
    return !contents.addends().stream().allMatch(contents::gives)
        && !Constraints.isUnique(values, ImmutableBitSet.range(contents.values().size()));
  }
}
