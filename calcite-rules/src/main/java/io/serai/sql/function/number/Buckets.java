package io.serai.sql.function.number;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Sql;

/** Finds the bucket of a histogram whose buckets have one width. The bounds may be reversed. */
public final class Buckets {
  private Buckets() {}

  @Sql(value = "width_bucket(double, double, double, integer) integer", canFail = true)
  public static long ofFloat(double value, double start, double end, long count) {
    check(count, Double.isNaN(value), Double.isFinite(start) && Double.isFinite(end), start == end);
    double sign = start < end ? 1 : -1;
    if (sign * value < sign * start || sign * value >= sign * end) {
      return sign * value < sign * start ? 0 : beyond(count);
    }
    // Halving keeps the widest range from overflowing.
    double scale = Double.isInfinite(end - start) ? 0.5 : 1;
    double offset = value * scale - start * scale;
    double width = end * scale - start * scale;
    double bucket =
        Double.isInfinite(count * offset) ? count * (offset / width) : count * offset / width;
    return Math.min(count, (long) (bucket + 1));
  }

  @Sql(value = "width_bucket(numeric, numeric, numeric, integer) integer", canFail = true)
  public static long ofNumeric(
      long value,
      Heap heap,
      long start,
      Heap startHeap,
      long end,
      Heap endHeap,
      long count,
      Heap scratch) {
    int sign = Integer.signum(Numerics.compare(end, endHeap, start, startHeap));
    boolean finite = Wide.isFinite(start, startHeap) && Wide.isFinite(end, endHeap);
    check(count, Numerics.form(value, heap) == Numerics.Form.NAN, finite, sign == 0);
    if (sign * Numerics.compare(value, heap, start, startHeap) < 0) {
      return 0;
    }
    if (sign * Numerics.compare(value, heap, end, endHeap) >= 0) {
      return beyond(count);
    }
    long offset = NumericArithmetic.subtract(value, heap, start, startHeap, scratch);
    long width = NumericArithmetic.subtract(end, endHeap, start, startHeap, scratch);
    long scaled =
        NumericArithmetic.multiply(offset, scratch, Numerics.inline(count, 0), scratch, scratch);
    return Numerics.unscaled(
            NumericArithmetic.divideWhole(scaled, scratch, width, scratch, scratch))
        + 1;
  }

  private static long beyond(long count) {
    return IntegerArithmetic.addIntegers(count, 1);
  }

  private static void check(
      long count, boolean isNaN, boolean boundsAreFinite, boolean boundsAreEqual) {
    require(count > 0, "count must be greater than zero");
    require(!isNaN, "operand cannot be NaN");
    require(boundsAreFinite, "lower and upper bounds must be finite");
    require(!boundsAreEqual, "lower bound cannot equal upper bound");
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET_FUNCTION.error(message);
    }
  }
}
