package io.serai.sql.planner.aggregate;

import io.serai.sql.planner.rel.Grouping.Call;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** The equations of every {@link ReductionRule}, for calls that stand outside an Aggregate. */
public final class Reductions {
  private static final List<ReductionRule> RULES =
      List.of(
          new AverageRule(),
          new BooleanRule(),
          new VarianceRule(),
          new RegressionRule(),
          new JsonAggregateRule());

  private Reductions() {}

  /** A call's result, given the column that holds the result of a call that no rule reduces. */
  public static RexNode expand(Call call, Function<Call, RexNode> column) {
    for (ReductionRule rule : RULES) {
      if (rule.reduces(call)) {
        return rule.reduce(call, column);
      }
    }
    return column.apply(call);
  }
}
