package io.serai.sql.function.comparison;

import io.serai.core.type.Kind;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/** Comparisons of floats: NaN is greatest and equals itself, and the two zeros are equal. */
@Over({Kind.REAL, Kind.DOUBLE})
public final class FloatComparisons {
  private FloatComparisons() {}

  @Sql("=(T, T) boolean")
  public static long equal(long a, long b) {
    return Comparisons.equal(rank(a), rank(b));
  }

  @Sql("<>(T, T) boolean")
  public static long notEqual(long a, long b) {
    return Comparisons.notEqual(rank(a), rank(b));
  }

  @Sql("<(T, T) boolean")
  public static long less(long a, long b) {
    return Comparisons.less(rank(a), rank(b));
  }

  @Sql("<=(T, T) boolean")
  public static long atMost(long a, long b) {
    return less(b, a) ^ 1;
  }

  @Sql(">(T, T) boolean")
  public static long greater(long a, long b) {
    return less(b, a);
  }

  @Sql(">=(T, T) boolean")
  public static long atLeast(long a, long b) {
    return less(a, b) ^ 1;
  }

  @Sql(".canonical(T) T")
  public static double withoutNegativeZero(double value) {
    return value + 0.0;
  }

  /** Sign and magnitude as two's complement. The one NaN is positive, so it ranks last. */
  private static long rank(long bits) {
    long sign = bits >> 63;
    return ((bits & Long.MAX_VALUE) ^ sign) - sign;
  }
}
