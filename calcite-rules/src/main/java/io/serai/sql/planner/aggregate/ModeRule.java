package io.serai.sql.planner.aggregate;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.PlanNode.SortKey;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The most frequent value is the first of the values in the order of their counts.
 *
 * <pre>
 * γ[k; mode() ORDER BY x](R) = γ[k; percentile_disc(0) of x ORDER BY n DESC, x](γ[k, x; n = count(*)](R))
 * </pre>
 */
public final class ModeRule extends Rule<Aggregate> {
  private static final RexNode FIRST = Rexes.literal(Value.of(Type.DOUBLE, 0));

  public ModeRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    int mode =
        aggregate.getAggCallList().stream().map(Aggregation::of).toList().indexOf(Aggregation.MODE);
    if (mode < 0) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    return ValueSplit.of(grouping, grouping.calls().get(mode), ModeRule::mostFrequent);
  }

  private static Call mostFrequent(Call mode, Grouping.Builder values) {
    List<RexNode> arguments = List.of(mode.operand(), FIRST, values.add(Call.COUNT_ROWS));
    List<SortKey> order = List.of(new SortKey(2, true, false), mode.order().get(0));
    return new Call(Aggregation.PERCENTILE_DISC, arguments, false, order, mode.type());
  }
}
