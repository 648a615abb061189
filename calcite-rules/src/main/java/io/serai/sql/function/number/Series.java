package io.serai.sql.function.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Exponentials and logarithms to a number of significant digits, with some to spare. */
final class Series {
  private static final int SPARE_DIGITS = 30;
  private static final BigDecimal HALF = new BigDecimal("0.5");

  private Series() {}

  static MathContext context(int digits) {
    return new MathContext(Math.max(digits, 0) + SPARE_DIGITS);
  }

  /** Taylor's series for {@code x / 2^n}, squared n times. */
  static BigDecimal exp(BigDecimal x, int digits) {
    MathContext context = context(digits);
    int halvings = x.toBigInteger().bitLength() + 8;
    BigDecimal small = x.multiply(HALF.pow(halvings), context);
    BigDecimal sum = BigDecimal.ONE;
    BigDecimal term = small;
    for (int n = 2; matters(term, sum, context); n++) {
      sum = sum.add(term, context);
      term = term.multiply(small, context).divide(BigDecimal.valueOf(n), context);
    }
    for (int i = 0; i < halvings; i++) {
      sum = sum.multiply(sum, context);
    }
    return sum;
  }

  /**
   * A float's guess, corrected by a series for the logarithm of what it leaves, which is near 1.
   */
  static BigDecimal ln(BigDecimal x, int digits) {
    MathContext context = context(digits);
    BigDecimal guess = BigDecimal.valueOf(roughLn(x)).setScale(6, RoundingMode.HALF_UP);
    BigDecimal rest = guess.signum() == 0 ? x : x.multiply(exp(guess.negate(), digits), context);
    BigDecimal ratio = rest.subtract(BigDecimal.ONE).divide(rest.add(BigDecimal.ONE), context);
    BigDecimal square = ratio.multiply(ratio, context);
    BigDecimal sum = ratio;
    BigDecimal power = ratio.multiply(square, context);
    for (int n = 3; matters(power, sum, context); n += 2) {
      sum = sum.add(power.divide(BigDecimal.valueOf(n), context), context);
      power = power.multiply(square, context);
    }
    return guess.add(sum.add(sum), context);
  }

  /** Works also beyond the range of a float. */
  static double roughLn(BigDecimal x) {
    int exponent = Wide.exponent(x);
    return Math.log(x.scaleByPowerOfTen(-exponent).round(MathContext.DECIMAL64).doubleValue())
        + exponent * Math.log(10);
  }

  private static boolean matters(BigDecimal term, BigDecimal sum, MathContext context) {
    return term.signum() != 0 && Wide.exponent(sum) - Wide.exponent(term) <= context.getPrecision();
  }
}
