package io.serai.sql.planner.aggregate;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Functions;
import io.serai.sql.planner.rel.Grouping.Call;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * An average is kept as two sums, which other calls may share.
 *
 * <pre>avg(x) = sum(x) / count(x)</pre>
 */
public final class AverageRule extends ReductionRule {
  public AverageRule() {
    super(Aggregation.AVG);
  }

  @Override
  RexNode reduce(Call average, Function<Call, RexNode> column) {
    RexNode value = average.operand();
    if (RelTypes.typeOf(value).kind() == Kind.REAL) {
      value = Rexes.relabel(value, Type.DOUBLE);
    }
    RexNode sum = column.apply(Call.of(Aggregation.SUM, value).withDistinct(average.distinct()));
    RexNode count =
        column.apply(Call.of(Aggregation.COUNT, value).withDistinct(average.distinct()));
    return Rexes.relabel(
        Exprs.toRex(Functions.average(Exprs.toExpr(sum), Exprs.toExpr(count))), average.type());
  }
}
