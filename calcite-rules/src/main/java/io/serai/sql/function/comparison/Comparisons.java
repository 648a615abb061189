package io.serai.sql.function.comparison;

import static io.serai.core.type.Kind.BIGINT;
import static io.serai.core.type.Kind.BOOLEAN;
import static io.serai.core.type.Kind.BYTE_CHAR;
import static io.serai.core.type.Kind.DATE;
import static io.serai.core.type.Kind.INTEGER;
import static io.serai.core.type.Kind.OID;
import static io.serai.core.type.Kind.SMALLINT;
import static io.serai.core.type.Kind.TIME;
import static io.serai.core.type.Kind.TIMESTAMP;
import static io.serai.core.type.Kind.TIMESTAMPTZ;

import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/**
 * Comparisons of values that order as their words do. They give 0 or 1 by arithmetic, because a
 * filter's outcome is the branch that a processor predicts worst.
 */
@Over({BOOLEAN, SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, OID, BYTE_CHAR})
public final class Comparisons {
  private Comparisons() {}

  @Sql("=(T, T) boolean")
  public static long equal(long a, long b) {
    return notEqual(a, b) ^ 1;
  }

  @Sql("<>(T, T) boolean")
  public static long notEqual(long a, long b) {
    return ((a - b) | (b - a)) >>> 63;
  }

  /** The sign of the difference, turned over if the subtraction overflowed. */
  @Sql("<(T, T) boolean")
  public static long less(long a, long b) {
    long difference = a - b;
    return (difference ^ ((a ^ b) & (difference ^ a))) >>> 63;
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
}
