package io.serai.sql.function.number;

import static io.serai.sql.function.number.Decimals.TOO_WIDE;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on numerics: on longs where they suffice, else on {@link BigDecimal}. */
public final class NumericArithmetic {
  private NumericArithmetic() {}

  @Sql(value = "+(numeric, numeric) numeric", canFail = true)
  public static long add(long a, Heap heapA, long b, Heap heapB, Heap out) {
    long sum = Numerics.unscaled(a) + Numerics.unscaled(b);
    return Numerics.alike(a, b) && Numerics.fitsInline(sum)
        ? Numerics.inline(sum, Numerics.scale(a))
        : addUnalike(a, heapA, 1, b, heapB, out);
  }

  @Sql(value = "-(numeric, numeric) numeric", canFail = true)
  public static long subtract(long a, Heap heapA, long b, Heap heapB, Heap out) {
    long difference = Numerics.unscaled(a) - Numerics.unscaled(b);
    return Numerics.alike(a, b) && Numerics.fitsInline(difference)
        ? Numerics.inline(difference, Numerics.scale(a))
        : addUnalike(a, heapA, -1, b, heapB, out);
  }

  @Sql(value = "*(numeric, numeric) numeric", canFail = true)
  public static long multiply(long a, Heap heapA, long b, Heap heapB, Heap out) {
    long x = Numerics.unscaled(a);
    long y = Numerics.unscaled(b);
    long high = Math.multiplyHigh(x, y);
    int scale = Numerics.scale(a) + Numerics.scale(b);
    if (Words.inHeap(a | b)) {
      return multiplyWide(a, heapA, b, heapB, out);
    }
    return high == (x * y) >> 63
        ? Numerics.of(x * y, scale, out)
        : Numerics.of(high, x * y, scale, out);
  }

  @Sql(value = "/(numeric, numeric) numeric", canFail = true)
  public static long divide(long a, Heap heapA, long b, Heap heapB, Heap out) {
    if (!areDivisible(a, heapA, b, heapB)) {
      return Wide.of(Wide.outline(a, heapA) / Wide.outline(b, heapB), out);
    }
    return Quotients.of(a, heapA, b, heapB, out);
  }

  /** The count is positive, since the sum of no values is NULL. */
  @Sql(".average(numeric, bigint) numeric")
  public static long average(long sum, Heap heap, long count, Heap out) {
    return Wide.isFinite(sum, heap)
        ? Quotients.of(sum, heap, Numerics.of(count, 0, out), out, out)
        : Words.copy(sum, heap, out);
  }

  @Sql(value = "div(numeric, numeric) numeric", canFail = true)
  public static long divideWhole(long a, Heap heapA, long b, Heap heapB, Heap out) {
    if (!areDivisible(a, heapA, b, heapB)) {
      return divide(a, heapA, b, heapB, out);
    }
    return Numerics.of(
        Numerics.toBigDecimal(a, heapA)
            .divide(Numerics.toBigDecimal(b, heapB), 0, RoundingMode.DOWN),
        out);
  }

  @Sql(
      value = {"%(numeric, numeric) numeric", "mod(numeric, numeric) numeric"},
      canFail = true)
  public static long remainder(long a, Heap heapA, long b, Heap heapB, Heap out) {
    if (!areDivisible(a, heapA, b, heapB)) {
      boolean unchanged = Wide.isFinite(a, heapA) && Double.isInfinite(Wide.outline(b, heapB));
      return unchanged ? Words.copy(a, heapA, out) : Wide.of(Double.NaN, out);
    }
    if (Numerics.alike(a, b)) {
      return Numerics.inline(Numerics.unscaled(a) % Numerics.unscaled(b), Numerics.scale(a));
    }
    BigDecimal x = Numerics.toBigDecimal(a, heapA);
    BigDecimal y = Numerics.toBigDecimal(b, heapB);
    return Numerics.of(x.subtract(x.divide(y, 0, RoundingMode.DOWN).multiply(y)), out);
  }

  @Sql("+(numeric) numeric")
  public static long identity(long value, Heap heap, Heap out) {
    return Words.copy(value, heap, out);
  }

  @Sql("-(numeric) numeric")
  public static long negate(long value, Heap heap, Heap out) {
    if (!Words.inHeap(value)) {
      return Numerics.of(-Numerics.unscaled(value), Numerics.scale(value), out);
    }
    return Wide.isFinite(value, heap)
        ? Numerics.of(Numerics.toBigDecimal(value, heap).negate(), out)
        : Wide.of(-Wide.outline(value, heap), out);
  }

  @Sql({"abs(numeric) numeric", "@(numeric) numeric"})
  public static long abs(long value, Heap heap, Heap out) {
    return Wide.outline(value, heap) < 0 ? negate(value, heap, out) : Words.copy(value, heap, out);
  }

  @Sql("sign(numeric) numeric")
  public static long sign(long value, Heap heap, Heap out) {
    return Wide.of(Math.signum(Wide.outline(value, heap)), out);
  }

  private static long addUnalike(long a, Heap heapA, int sign, long b, Heap heapB, Heap out) {
    if (!Words.inHeap(a | b)) {
      int scale = Math.max(Numerics.scale(a), Numerics.scale(b));
      long x = Decimals.unscaledAt(a, scale);
      long y = Decimals.unscaledAt(b, scale);
      if (x != TOO_WIDE && y != TOO_WIDE) {
        return Numerics.of(x + sign * y, scale, out);
      }
    }
    if (!Wide.isFinite(a, heapA) || !Wide.isFinite(b, heapB)) {
      return Wide.of(Wide.outline(a, heapA) + sign * Wide.outline(b, heapB), out);
    }
    BigDecimal y = Numerics.toBigDecimal(b, heapB);
    return Numerics.of(Numerics.toBigDecimal(a, heapA).add(sign < 0 ? y.negate() : y), out);
  }

  private static long multiplyWide(long a, Heap heapA, long b, Heap heapB, Heap out) {
    if (!Wide.isFinite(a, heapA) || !Wide.isFinite(b, heapB)) {
      return Wide.of(Wide.outline(a, heapA) * Wide.outline(b, heapB), out);
    }
    BigDecimal product = Numerics.toBigDecimal(a, heapA).multiply(Numerics.toBigDecimal(b, heapB));
    return Numerics.of(
        product.setScale(Math.min(product.scale(), Numerics.MAX_SCALE), RoundingMode.HALF_UP), out);
  }

  /** Whether both are finite. Only NaN may be divided by zero. */
  private static boolean areDivisible(long a, Heap heapA, long b, Heap heapB) {
    double dividend = Wide.outline(a, heapA);
    double divisor = Wide.outline(b, heapB);
    if (divisor == 0 && !Double.isNaN(dividend)) {
      throw IntegerArithmetic.divisionByZero();
    }
    return Double.isFinite(dividend) && Double.isFinite(divisor);
  }
}
