package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Writes some aggregate functions as expressions over those that the engine computes. */
public abstract class ReductionRule extends Rule<Aggregate> {
  private final Set<Aggregation> functions;

  ReductionRule(Aggregation... functions) {
    super(Aggregate.class);
    this.functions = Set.of(functions);
  }

  /** The call's result, given the column that holds the result of any other call. */
  abstract RexNode reduce(Call call, Function<Call, RexNode> column);

  final boolean reduces(Call call) {
    return functions.contains(call.function()) && !DistinctCallRule.moves(call);
  }

  @Override
  protected final @Nullable RelNode rewrite(Aggregate aggregate) {
    if (aggregate.getAggCallList().stream().map(Aggregation::of).noneMatch(functions::contains)) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    if (grouping.calls().stream().noneMatch(this::reduces)) {
      return null;
    }
    Grouping.Builder builder = grouping.builder();
    return builder.build(
        call -> reduces(call) ? reduce(call, builder::add) : builder.add(call), grouping.calls());
  }
}
