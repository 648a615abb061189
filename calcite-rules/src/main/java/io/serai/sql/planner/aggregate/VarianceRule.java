package io.serai.sql.planner.aggregate;

import static io.serai.sql.algebra.Aggregation.STDDEV_POP;
import static io.serai.sql.algebra.Aggregation.STDDEV_SAMP;
import static io.serai.sql.algebra.Aggregation.VAR_POP;
import static io.serai.sql.algebra.Aggregation.VAR_SAMP;
import static io.serai.sql.planner.aggregate.Formulas.ifZero;

import io.serai.core.type.Type;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.scalar.Scalars;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * A variance is kept as three exact sums, and is rounded only by the division.
 *
 * <pre>
 * var_pop(x) = (n Σx² − (Σx)²) / n²        var_samp(x) = (n Σx² − (Σx)²) / n(n − 1)
 * stddev_pop(x) = √var_pop(x)              stddev_samp(x) = √var_samp(x)
 * </pre>
 */
public final class VarianceRule extends ReductionRule {
  public VarianceRule() {
    super(VAR_POP, VAR_SAMP, STDDEV_POP, STDDEV_SAMP);
  }

  @Override
  RexNode reduce(Call call, Function<Call, RexNode> column) {
    RexNode x = call.operand();
    Moments moments = new Moments(x, column);
    RexNode spread = moments.spread(x, x);
    RexNode divisor =
        moments.divisor(call.function() == VAR_SAMP || call.function() == STDDEV_SAMP);
    boolean isRoot = call.function() == STDDEV_POP || call.function() == STDDEV_SAMP;
    if (call.type().equals(Type.DOUBLE)) {
      RexNode variance = Formulas.ratio(spread, divisor);
      return isRoot ? Formulas.call("sqrt", variance) : variance;
    }
    // In PostgreSQL no spread is a plain 0, and a root has the scale of its square.
    RexNode quotient = ifZero(spread, Scalars.bigint(0), Formulas.call("/", spread, divisor));
    RexNode variance = ifZero(divisor, Scalars.nullOf(Type.NUMERIC), quotient);
    return isRoot ? Formulas.internal("root", Type.NUMERIC, variance) : variance;
  }
}
