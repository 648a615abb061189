package io.serai.sql.planner.aggregate;

import static io.serai.sql.planner.aggregate.Formulas.ifZero;
import static io.serai.sql.planner.aggregate.Formulas.minus;
import static io.serai.sql.planner.aggregate.Formulas.nullIfZero;
import static io.serai.sql.planner.aggregate.Formulas.ratio;
import static io.serai.sql.planner.aggregate.Formulas.times;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.scalar.Scalars;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * Covariance, correlation and regression are kept as exact sums. With Cxy = n Σxy − Σx Σy:
 *
 * <pre>
 * covar_pop = Cxy / n²        covar_samp = Cxy / n(n − 1)        regr_sxy = Cxy / n
 * regr_slope = Cxy / Cxx      regr_intercept = (Σy Cxx − Σx Cxy) / (n Cxx)
 * regr_r2 = Cxy² / (Cxx Cyy)  corr = sign(Cxy) √regr_r2
 * </pre>
 */
public final class RegressionRule extends ReductionRule {
  public RegressionRule() {
    super(
        Aggregation.CORR,
        Aggregation.COVAR_POP,
        Aggregation.COVAR_SAMP,
        Aggregation.REGR_SXX,
        Aggregation.REGR_SXY,
        Aggregation.REGR_SYY,
        Aggregation.REGR_SLOPE,
        Aggregation.REGR_INTERCEPT,
        Aggregation.REGR_R2);
  }

  @Override
  RexNode reduce(Call call, Function<Call, RexNode> column) {
    RexNode y = call.arguments().get(0);
    RexNode x = call.arguments().get(1);
    Moments of = new Moments(y, column);
    return switch (call.function()) {
      case COVAR_POP -> ratio(of.spread(x, y), of.divisor(false));
      case COVAR_SAMP -> ratio(of.spread(x, y), of.divisor(true));
      case REGR_SXX -> ratio(of.spread(x, x), of.count());
      case REGR_SXY -> ratio(of.spread(x, y), of.count());
      case REGR_SYY -> ratio(of.spread(y, y), of.count());
      case REGR_SLOPE -> ratio(of.spread(x, y), of.spread(x, x));
      case REGR_INTERCEPT ->
          ratio(
              minus(times(of.sum(y), of.spread(x, x)), times(of.sum(x), of.spread(x, y))),
              times(of.count(), nullIfZero(of.spread(x, x))));
      case REGR_R2 ->
          ifZero(
              of.spread(x, x),
              Scalars.nullOf(Type.DOUBLE),
              ifZero(of.spread(y, y), Scalars.bigint(1), determination(of, x, y)));
      default ->
          times(
              Formulas.call("sign", of.spread(x, y)),
              Formulas.call("sqrt", determination(of, x, y)));
    };
  }

  private static RexNode determination(Moments of, RexNode x, RexNode y) {
    return ratio(
        times(of.spread(x, y), of.spread(x, y)),
        times(nullIfZero(of.spread(x, x)), nullIfZero(of.spread(y, y))));
  }
}
