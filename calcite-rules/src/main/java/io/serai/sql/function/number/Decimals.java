package io.serai.sql.function.number;

import io.serai.core.value.Numerics;
import java.util.stream.LongStream;

/** Arithmetic on the unscaled values of inline numerics. */
public final class Decimals {
  /** Stands for a result that needs more bits than a long can spare. */
  public static final long TOO_WIDE = Long.MIN_VALUE;

  /** The greatest power of ten that a long holds. */
  static final int MAX_POWER = 18;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(MAX_POWER + 1).toArray();

  private Decimals() {}

  /**
   * An inline value's digits at a scale no smaller than its own, or {@link #TOO_WIDE}. Any two
   * results can be added without overflow.
   */
  public static long unscaledAt(long inline, int scale) {
    int shift = scale - Numerics.scale(inline);
    if (shift > MAX_POWER) {
      return TOO_WIDE;
    }
    long unscaled = Numerics.unscaled(inline);
    long shifted = unscaled * POWERS_OF_TEN[shift];
    return Math.multiplyHigh(unscaled, POWERS_OF_TEN[shift]) == shifted >> 61
            && shifted >> 61 == shifted >> 63
        ? shifted
        : TOO_WIDE;
  }

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** The decimal digits of a positive number. */
  static int digits(long positive) {
    // 1233 / 4096 is just under log10(2).
    int estimate = (Long.SIZE - Long.numberOfLeadingZeros(positive)) * 1233 >>> 12;
    return positive >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
  }

  /** Divides by a positive number, rounding halves away from zero. */
  static long divideRounding(long dividend, long divisor) {
    long remainder = Math.abs(dividend % divisor);
    return dividend / divisor + (remainder >= divisor - remainder ? Long.signum(dividend) : 0);
  }
}
