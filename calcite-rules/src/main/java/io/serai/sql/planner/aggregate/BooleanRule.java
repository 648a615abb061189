package io.serai.sql.planner.aggregate;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.scalar.Scalars;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * Truths are counted, since a sum can be taken back, moved below a join and rolled up.
 *
 * <pre>bool_or(x) = sum(x::int) > 0        bool_and(x) = sum(x::int) = count(x)</pre>
 */
public final class BooleanRule extends ReductionRule {
  public BooleanRule() {
    super(Aggregation.BOOL_AND, Aggregation.BOOL_OR);
  }

  @Override
  RexNode reduce(Call call, Function<Call, RexNode> column) {
    RexNode number = Rexes.relabel(call.operand(), Type.INTEGER);
    RexNode truths = column.apply(Call.of(Aggregation.SUM, number));
    return call.function() == Aggregation.BOOL_OR
        ? Rexes.compare(Comparison.GREATER, truths, Scalars.bigint(0))
        : Rexes.compare(Comparison.EQUAL, truths, column.apply(Call.of(Aggregation.COUNT, number)));
  }
}
