package io.serai.sql.function.number;

import com.google.common.math.BigIntegerMath;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The last steps from exact sums to a variance, a deviation or a regression. */
public final class Statistics {
  private Statistics() {}

  /** The divisor is not zero, and neither operand is infinite. */
  @Sql(value = ".ratio(numeric, numeric) double", canFail = true)
  public static double ratio(long a, Heap heapA, long b, Heap heapB) {
    if (!Wide.isFinite(a, heapA) || !Wide.isFinite(b, heapB)) {
      return Double.NaN;
    }
    BigDecimal dividend = Numerics.toBigDecimal(a, heapA);
    double ratio =
        dividend.divide(Numerics.toBigDecimal(b, heapB), MathContext.DECIMAL128).doubleValue();
    if (Double.isInfinite(ratio)) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("value out of range: overflow");
    }
    return ratio;
  }

  /** The square root of a variance, at the variance's own scale. */
  @Sql(".root(numeric) numeric")
  public static long root(long value, Heap heap, Heap out) {
    if (!Wide.isFinite(value, heap)) {
      return Words.copy(value, heap, out);
    }
    BigDecimal x = Numerics.toBigDecimal(value, heap);
    return Numerics.of(
        new BigDecimal(
            BigIntegerMath.sqrt(
                x.scaleByPowerOfTen(2 * x.scale()).toBigInteger(), RoundingMode.HALF_UP),
            x.scale()),
        out);
  }
}
