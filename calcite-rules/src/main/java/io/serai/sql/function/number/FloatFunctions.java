package io.serai.sql.function.number;

import static io.serai.sql.function.number.FloatArithmetic.checked;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.sql.function.Sql;

/** Rounding, powers, logarithms and trigonometry in double precision. */
public final class FloatFunctions {
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;

  private FloatFunctions() {}

  @Sql("round(double) double")
  public static double round(double value) {
    return Math.rint(value);
  }

  @Sql("trunc(double) double")
  public static double truncate(double value) {
    return value < 0 ? Math.ceil(value) : Math.floor(value);
  }

  @Sql({"ceil(double) double", "ceiling(double) double"})
  public static double ceiling(double value) {
    return Math.ceil(value);
  }

  @Sql("floor(double) double")
  public static double floor(double value) {
    return Math.floor(value);
  }

  @Sql("sign(double) double")
  public static double sign(double value) {
    return Double.isNaN(value) ? 0 : Math.signum(value) + 0.0;
  }

  @Sql(
      value = {"sqrt(double) double", "|/(double) double"},
      canFail = true)
  public static double squareRoot(double value) {
    if (value < 0) {
      throw invalidPower("cannot take square root of a negative number");
    }
    return Math.sqrt(value);
  }

  @Sql({"cbrt(double) double", "||/(double) double"})
  public static double cubeRoot(double value) {
    return Math.cbrt(value);
  }

  @Sql(value = "exp(double) double", canFail = true)
  public static double exp(double value) {
    return checked(Math.exp(value), Double.isInfinite(value), Double.isInfinite(value));
  }

  @Sql(value = "ln(double) double", canFail = true)
  public static double ln(double value) {
    return Math.log(positive(value));
  }

  @Sql(
      value = {"log(double) double", "log10(double) double"},
      canFail = true)
  public static double log10(double value) {
    return Math.log10(positive(value));
  }

  @Sql(
      value = {
        "power(double, double) double",
        "pow(double, double) double",
        "^(double, double) double"
      },
      canFail = true)
  public static double power(double base, double exponent) {
    // C gives 1 here, and Java NaN.
    if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
      return 1;
    }
    if (base == 0 && exponent < 0) {
      throw invalidPower("zero raised to a negative power is undefined");
    }
    if (base < 0 && Math.floor(exponent) < exponent) {
      throw invalidPower("a negative number raised to a non-integer power yields a complex result");
    }
    boolean unbounded = Double.isInfinite(base) || Double.isInfinite(exponent);
    return checked(Math.pow(base, exponent), unbounded, unbounded || base == 0);
  }

  @Sql("pi() double")
  public static double pi() {
    return Math.PI;
  }

  @Sql(value = "degrees(double) double", canFail = true)
  public static double degrees(double radians) {
    return FloatArithmetic.divide(radians, RADIANS_PER_DEGREE);
  }

  @Sql(value = "radians(double) double", canFail = true)
  public static double radians(double degrees) {
    return FloatArithmetic.multiply(degrees, RADIANS_PER_DEGREE);
  }

  @Sql(value = "sin(double) double", canFail = true)
  public static double sin(double value) {
    return Math.sin(within(Double.MAX_VALUE, value));
  }

  @Sql(value = "cos(double) double", canFail = true)
  public static double cos(double value) {
    return Math.cos(within(Double.MAX_VALUE, value));
  }

  @Sql(value = "tan(double) double", canFail = true)
  public static double tan(double value) {
    return Math.tan(within(Double.MAX_VALUE, value));
  }

  @Sql(value = "cot(double) double", canFail = true)
  public static double cot(double value) {
    return 1 / tan(value);
  }

  @Sql(value = "asin(double) double", canFail = true)
  public static double asin(double value) {
    return Math.asin(within(1, value));
  }

  @Sql(value = "acos(double) double", canFail = true)
  public static double acos(double value) {
    return Math.acos(within(1, value));
  }

  @Sql("atan(double) double")
  public static double atan(double value) {
    return Math.atan(value);
  }

  @Sql("atan2(double, double) double")
  public static double atan2(double y, double x) {
    return Math.atan2(y, x);
  }

  static double within(double limit, double value) {
    if (Math.abs(value) > limit) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("input is out of range");
    }
    return value;
  }

  private static double positive(double value) {
    if (value <= 0) {
      throw SqlState.INVALID_ARGUMENT_FOR_LOGARITHM.error(
          "cannot take logarithm of " + (value == 0 ? "zero" : "a negative number"));
    }
    return value;
  }

  private static SeraiException invalidPower(String message) {
    return SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION.error(message);
  }
}
