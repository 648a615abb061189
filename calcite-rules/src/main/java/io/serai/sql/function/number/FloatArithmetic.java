package io.serai.sql.function.number;

import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/**
 * Arithmetic on floats. Overflow and underflow are errors. An operation on reals may be done in
 * double precision and rounded, since that gives the same result.
 */
@Over({Kind.REAL, Kind.DOUBLE})
public final class FloatArithmetic {
  private FloatArithmetic() {}

  @Sql(value = "+(double, double) double", canFail = true)
  public static double add(double a, double b) {
    return checked(a + b, Double.isInfinite(a) || Double.isInfinite(b), true);
  }

  @Sql(value = "-(double, double) double", canFail = true)
  public static double subtract(double a, double b) {
    return add(a, -b);
  }

  @Sql(value = "*(double, double) double", canFail = true)
  public static double multiply(double a, double b) {
    return checked(a * b, Double.isInfinite(a) || Double.isInfinite(b), a == 0 || b == 0);
  }

  @Sql(value = "/(double, double) double", canFail = true)
  public static double divide(double a, double b) {
    if (b == 0 && !Double.isNaN(a)) {
      throw IntegerArithmetic.divisionByZero();
    }
    return checked(a / b, Double.isInfinite(a), a == 0 || Double.isInfinite(b));
  }

  @Sql(value = "+(real, real) real", canFail = true)
  public static double addReals(double a, double b) {
    return NumberCasts.doubleToReal(a + b);
  }

  @Sql(value = "-(real, real) real", canFail = true)
  public static double subtractReals(double a, double b) {
    return NumberCasts.doubleToReal(a - b);
  }

  @Sql(value = "*(real, real) real", canFail = true)
  public static double multiplyReals(double a, double b) {
    return NumberCasts.doubleToReal(a * b);
  }

  @Sql(value = "/(real, real) real", canFail = true)
  public static double divideReals(double a, double b) {
    return NumberCasts.doubleToReal(divide(a, b));
  }

  @Sql(".average(double, bigint) double")
  public static double average(double sum, long count) {
    // PostgreSQL starts this sum at zero, so it is never -0.
    return (sum + 0.0) / (double) count;
  }

  @Sql("+(T) T")
  public static double identity(double value) {
    return value;
  }

  @Sql("-(T) T")
  public static double negate(double value) {
    return -value;
  }

  @Sql({"abs(T) T", "@(T) T"})
  public static double abs(double value) {
    return Math.abs(value);
  }

  static double checked(double result, boolean mayBeInfinite, boolean mayBeZero) {
    if (Double.isInfinite(result) && !mayBeInfinite) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("value out of range: overflow");
    }
    if (result == 0 && !mayBeZero) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("value out of range: underflow");
    }
    return result;
  }
}
