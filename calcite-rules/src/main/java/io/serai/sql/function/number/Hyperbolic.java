package io.serai.sql.function.number;

import io.serai.sql.function.Sql;

/** The hyperbolic functions and their inverses. */
public final class Hyperbolic {
  /** From here on, 1 is lost beside a square. */
  private static final double HUGE = 1 << 28;

  private Hyperbolic() {}

  @Sql("sinh(double) double")
  public static double sine(double value) {
    return Math.sinh(value);
  }

  @Sql("cosh(double) double")
  public static double cosine(double value) {
    return Math.cosh(value);
  }

  @Sql("tanh(double) double")
  public static double tangent(double value) {
    return Math.tanh(value);
  }

  @Sql("asinh(double) double")
  public static double areaSine(double value) {
    double size = Math.abs(value);
    double square = size * size;
    return Math.copySign(
        size > HUGE
            ? Math.log(size) + Math.log(2)
            : Math.log1p(size + square / (1 + Math.sqrt(1 + square))),
        value);
  }

  @Sql(value = "acosh(double) double", canFail = true)
  public static double areaCosine(double value) {
    double excess = value - 1;
    FloatFunctions.within(0, Math.min(excess, 0));
    return value > HUGE
        ? areaSine(value)
        : Math.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  @Sql(value = "atanh(double) double", canFail = true)
  public static double areaTangent(double value) {
    double size = Math.abs(FloatFunctions.within(1, value));
    return Math.copySign(Math.log1p(2 * size / (1 - size)) / 2, value);
  }
}
