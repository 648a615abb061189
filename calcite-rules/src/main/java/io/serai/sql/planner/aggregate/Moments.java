package io.serai.sql.planner.aggregate;

import static io.serai.sql.planner.aggregate.Formulas.minus;
import static io.serai.sql.planner.aggregate.Formulas.times;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * A group's count, sums and sums of products, as numerics. All are exact, even of floats, so their
 * differences lose no digits.
 *
 * @param counted is NULL in the rows that are left out
 * @param column gives the column that holds a call's result
 */
record Moments(RexNode counted, Function<Call, RexNode> column) {
  private static final RexNode ONE =
      Rexes.literal(Value.of(Type.DOUBLE, Double.doubleToLongBits(1)));

  RexNode count() {
    return numeric(Call.of(Aggregation.COUNT, counted));
  }

  RexNode sum(RexNode x) {
    return isFloat(x) ? sumOfProducts(x, ONE) : numeric(Call.of(Aggregation.SUM, x));
  }

  /** n Σxy − Σx Σy, which is n² times the population's covariance. */
  RexNode spread(RexNode x, RexNode y) {
    return minus(times(count(), sumOfProducts(x, y)), times(sum(x), sum(y)));
  }

  /** What a spread is divided by: n(n − 1) for a sample, and n² for a population. */
  RexNode divisor(boolean isSample) {
    return times(count(), isSample ? minus(count(), Scalars.bigint(1)) : count());
  }

  private RexNode sumOfProducts(RexNode x, RexNode y) {
    if (isFloat(x)) {
      return numeric(
          new Call(Aggregation.PRODUCT_SUM, List.of(x, y), false, List.of(), Type.NUMERIC));
    }
    Type wide = Call.of(Aggregation.SUM, x).type();
    return numeric(Call.of(Aggregation.SUM, times(Scalars.cast(x, wide), Scalars.cast(y, wide))));
  }

  private RexNode numeric(Call call) {
    return Scalars.cast(column.apply(call), Type.NUMERIC);
  }

  private static boolean isFloat(RexNode value) {
    return RelTypes.typeOf(value).kind().isFloat();
  }
}
