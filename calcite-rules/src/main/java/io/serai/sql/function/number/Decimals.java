package io.serai.sql.function.number;

import com.google.common.math.LongMath;
import io.serai.core.value.Numerics;
import java.math.RoundingMode;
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
    return LongMath.log10(positive, RoundingMode.FLOOR) + 1;
  }

  /** Drops the last digits of an inline value's unscaled value. */
  static long dropDigits(long unscaled, int count, RoundingMode mode) {
    // Such a value is under half the greatest power, so dropping more digits changes nothing.
    return LongMath.divide(unscaled, POWERS_OF_TEN[Math.min(count, MAX_POWER)], mode);
  }
}
