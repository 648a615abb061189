package io.serai.sql.function.number;

import static io.serai.sql.function.number.Wide.GROUP_DIGITS;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Numerics;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Divides finite numerics at the scale that PostgreSQL chooses, rounding halves away from zero. */
final class Quotients {
  /** The decimal digits that always fit in 128 bits, with a carry. */
  private static final int MAX_DIGITS = 37;

  private Quotients() {}

  /** The divisor must not be zero. */
  static long of(long a, Heap heapA, long b, Heap heapB, Heap out) {
    if (!Words.inHeap(a | b)) {
      long x = Math.abs(Numerics.unscaled(a));
      long y = Math.abs(Numerics.unscaled(b));
      int scale =
          scale(
              head(x, Numerics.scale(a)),
              head(y, Numerics.scale(b)),
              Math.max(Numerics.scale(a), Numerics.scale(b)));
      int shift = scale - Numerics.scale(a) + Numerics.scale(b);
      if (x == 0 || Decimals.digits(x) - Decimals.digits(y) + shift < MAX_DIGITS) {
        return longDivision(x, shift, y, (a ^ b) < 0, scale, out);
      }
    }
    BigDecimal x = Numerics.toBigDecimal(a, heapA);
    BigDecimal y = Numerics.toBigDecimal(b, heapB);
    int scale = scale(head(x), head(y), Math.max(x.scale(), y.scale()));
    return Numerics.of(x.divide(y, scale, RoundingMode.HALF_UP), out);
  }

  /**
   * {@code x * 10^shift / y} in 128 bits, bringing down as many digits at a time as a long holds.
   */
  private static long longDivision(
      long x, int shift, long y, boolean negative, int scale, Heap out) {
    int stride = Decimals.MAX_POWER - Decimals.digits(y);
    long high = 0;
    long low = x / y;
    long rest = x - low * y;
    for (int left = shift; left > 0; left -= stride) {
      long power = Decimals.powerOfTen(Math.min(left, stride));
      long digits = rest * power / y;
      rest = rest * power - digits * y;
      high = high * power + Math.multiplyHigh(low, power) + (low >> 63 & power);
      low = low * power + digits;
      high += Long.compareUnsigned(low, digits) < 0 ? 1 : 0;
    }
    if (rest >= y - rest && ++low == 0) {
      high++;
    }
    return negative
        ? Numerics.of(low == 0 ? -high : ~high, -low, scale, out)
        : Numerics.of(high, low, scale, out);
  }

  /** The quotient's first group is one lower unless the dividend's first group is the greater. */
  private static int scale(long dividendHead, long divisorHead, int operandScale) {
    int weight = (int) ((dividendHead - divisorHead - 1) >> Integer.SIZE);
    return Wide.inexactScale(weight * GROUP_DIGITS, operandScale);
  }

  /** A magnitude's {@link Wide#weight} in the high half, and its first group in the low half. */
  private static long head(long unscaled, int scale) {
    if (unscaled == 0) {
      return 0;
    }
    int weight = Math.floorDiv(Decimals.digits(unscaled) - scale - 1, GROUP_DIGITS);
    int below = weight * GROUP_DIGITS + scale;
    long group =
        below < 0 ? unscaled * Decimals.powerOfTen(-below) : unscaled / Decimals.powerOfTen(below);
    return (long) weight << Integer.SIZE | group;
  }

  private static long head(BigDecimal value) {
    int weight = Wide.weight(value);
    return (long) weight << Integer.SIZE
        | value.abs().scaleByPowerOfTen(-GROUP_DIGITS * weight).longValue();
  }
}
