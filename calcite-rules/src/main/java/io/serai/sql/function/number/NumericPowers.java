package io.serai.sql.function.number;

import com.google.common.math.BigIntegerMath;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Slow;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.IntFunction;

/** Roots, powers and logarithms of numerics, rounded at the scales that PostgreSQL chooses. */
@Slow
public final class NumericPowers {
  private static final BigDecimal NEAR_ONE = new BigDecimal("0.1");
  private static final double LOG10_E = 0.434294481903252;

  private static final int ROUGH_DIGITS = 8;

  /** Beyond e to this power PostgreSQL gives up. */
  private static final double MAX_EXPONENT = 6000;

  /** The greatest exponent that {@link BigDecimal#pow} takes. */
  private static final int MAX_REPEATED_PRODUCT = 999_999_999;

  private NumericPowers() {}

  @Sql(value = "sqrt(numeric) numeric", canFail = true)
  public static long squareRoot(long value, Heap heap, Heap out) {
    FloatFunctions.squareRoot(Wide.outline(value, heap));
    if (!Wide.isFinite(value, heap)) {
      return Words.copy(value, heap, out);
    }
    BigDecimal x = Numerics.toBigDecimal(value, heap);
    int scale = Wide.inexactScale(Wide.weight(x) * Wide.GROUP_DIGITS / 2 + 1, x.scale());
    BigInteger digits =
        BigIntegerMath.sqrt(x.scaleByPowerOfTen(2 * scale + 2).toBigInteger(), RoundingMode.DOWN);
    return rounded(new BigDecimal(digits, scale + 1), scale, out);
  }

  @Sql(value = "exp(numeric) numeric", canFail = true)
  public static long exp(long value, Heap heap, Heap out) {
    if (!Wide.isFinite(value, heap)) {
      return Wide.of(Math.exp(Wide.outline(value, heap)), out);
    }
    BigDecimal x = Numerics.toBigDecimal(value, heap);
    return Numerics.of(exponential(x.doubleValue(), x.scale(), digits -> x), out);
  }

  @Sql(value = "ln(numeric) numeric", canFail = true)
  public static long ln(long value, Heap heap, Heap out) {
    FloatFunctions.ln(Wide.outline(value, heap));
    if (!Wide.isFinite(value, heap)) {
      return Words.copy(value, heap, out);
    }
    BigDecimal x = Numerics.toBigDecimal(value, heap);
    int exponent = exponentOfLn(x);
    int scale = Wide.inexactScale(exponent, x.scale());
    return rounded(Series.ln(x, exponent + scale), scale, out);
  }

  @Sql(
      value = {"log(numeric) numeric", "log10(numeric) numeric"},
      canFail = true)
  public static long log10(long value, Heap heap, Heap out) {
    return log(Numerics.inline(10, 0), heap, value, heap, out);
  }

  @Sql(value = "log(numeric, numeric) numeric", canFail = true)
  public static long log(long base, Heap baseHeap, long value, Heap heap, Heap out) {
    double baseOutline = Wide.outline(base, baseHeap);
    double outline = Wide.outline(value, heap);
    if (Double.isNaN(baseOutline) || Double.isNaN(outline)) {
      return Wide.of(Double.NaN, out);
    }
    FloatFunctions.ln(Math.min(baseOutline, outline));
    if (Double.isInfinite(baseOutline) || Double.isInfinite(outline)) {
      return Wide.of(outline / baseOutline, out);
    }
    BigDecimal b = Numerics.toBigDecimal(base, baseHeap);
    BigDecimal x = Numerics.toBigDecimal(value, heap);
    if (b.compareTo(BigDecimal.ONE) == 0) {
      throw IntegerArithmetic.divisionByZero();
    }
    int exponent = exponentOfLn(x) - exponentOfLn(b);
    int scale = Wide.inexactScale(exponent, Math.max(b.scale(), x.scale()));
    int digits = exponent + scale;
    return Numerics.of(
        Series.ln(x, digits).divide(Series.ln(b, digits), scale, RoundingMode.HALF_UP), out);
  }

  @Sql(
      value = {
        "power(numeric, numeric) numeric",
        "pow(numeric, numeric) numeric",
        "^(numeric, numeric) numeric"
      },
      canFail = true)
  public static long power(long base, Heap baseHeap, long exponent, Heap heap, Heap out) {
    // A float of the same class raises the same errors, and settles the special values.
    double special =
        FloatFunctions.power(baseOfSameClass(base, baseHeap), exponentOfSameClass(exponent, heap));
    if (!Wide.isFinite(base, baseHeap) || !Wide.isFinite(exponent, heap)) {
      return Wide.of(special, out);
    }
    BigDecimal x = Numerics.toBigDecimal(base, baseHeap);
    BigDecimal y = Numerics.toBigDecimal(exponent, heap);
    BigDecimal magnitude = power(x.abs(), y);
    return Numerics.of(special < 0 ? magnitude.negate() : magnitude, out);
  }

  private static BigDecimal power(BigDecimal x, BigDecimal y) {
    boolean byInteger = isWhole(y) && y.toBigInteger().bitLength() < Integer.SIZE;
    int scale = Wide.inexactScale(0, x.signum() != 0 || byInteger ? x.scale() : 0);
    if (x.signum() == 0) {
      return (y.signum() == 0 ? BigDecimal.ONE : x).setScale(scale, RoundingMode.HALF_UP);
    }
    // The scale hangs on this estimate, so it is rounded as PostgreSQL rounds it.
    int roughScale = Math.max(0, ROUGH_DIGITS - exponentOfLn(x));
    double ln =
        Series.ln(x, 0)
            .setScale(roughScale, RoundingMode.HALF_UP)
            .multiply(y)
            .setScale(roughScale, RoundingMode.HALF_UP)
            .doubleValue();
    IntFunction<BigDecimal> exactLn = digits -> Series.ln(x, digits).multiply(y);
    if (!byInteger) {
      return exponential(ln, Math.max(x.scale(), y.scale()), exactLn);
    }
    if (ln * LOG10_E > Numerics.MAX_INTEGER_DIGITS + 1) {
      throw Numerics.overflow();
    }
    int digits = (int) (ln * LOG10_E + scale);
    if (digits < -1) {
      return BigDecimal.valueOf(0, scale);
    }
    BigDecimal power =
        Math.abs(y.longValue()) <= MAX_REPEATED_PRODUCT
            ? x.pow(y.intValue(), Series.context(digits))
            : Series.exp(exactLn.apply(digits), digits);
    return power.setScale(scale, RoundingMode.HALF_UP);
  }

  /** The power of e, given roughly and to any number of digits. */
  private static BigDecimal exponential(
      double rough, int operandScale, IntFunction<BigDecimal> exact) {
    if (rough >= MAX_EXPONENT) {
      throw Numerics.overflow();
    }
    if (rough <= -MAX_EXPONENT) {
      return BigDecimal.valueOf(0, Wide.MAX_INEXACT_SCALE);
    }
    int exponent = (int) (rough * LOG10_E);
    int scale = Wide.inexactScale(exponent, operandScale);
    return Series.exp(exact.apply(exponent + scale), exponent + scale)
        .setScale(scale, RoundingMode.HALF_UP);
  }

  /** PostgreSQL's estimate of the power of ten of a logarithm. */
  private static int exponentOfLn(BigDecimal x) {
    BigDecimal offset = x.subtract(BigDecimal.ONE);
    return offset.abs().compareTo(NEAR_ONE) <= 0
        ? Wide.exponent(offset)
        : (int) Math.log10(Math.abs(Series.roughLn(x)));
  }

  /** Keeps the sign, and the side of 1 that the magnitude lies on. */
  private static double baseOfSameClass(long word, Heap heap) {
    double outline = Wide.outline(word, heap);
    return Double.isFinite(outline)
        ? Math.scalb(outline, Numerics.toBigDecimal(word, heap).abs().compareTo(BigDecimal.ONE))
        : outline;
  }

  /** Keeps the sign, and whether it is odd, even or a fraction. */
  private static double exponentOfSameClass(long word, Heap heap) {
    double outline = Wide.outline(word, heap);
    if (!Double.isFinite(outline)) {
      return outline;
    }
    BigDecimal value = Numerics.toBigDecimal(word, heap);
    if (!isWhole(value)) {
      return outline / 2;
    }
    return value.toBigInteger().testBit(0) ? outline : 2 * outline;
  }

  private static boolean isWhole(BigDecimal value) {
    return value.setScale(0, RoundingMode.DOWN).compareTo(value) == 0;
  }

  private static long rounded(BigDecimal value, int scale, Heap out) {
    return Numerics.of(value.setScale(scale, RoundingMode.HALF_UP), out);
  }
}
