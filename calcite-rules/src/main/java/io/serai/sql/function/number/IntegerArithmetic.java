package io.serai.sql.function.number;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.sql.function.Cast;
import io.serai.sql.function.Coercion;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;

/** Arithmetic on smallint, integer and bigint. Overflow is an error. */
@Over({Kind.SMALLINT, Kind.INTEGER, Kind.BIGINT})
public final class IntegerArithmetic {
  private IntegerArithmetic() {}

  @Cast(
      from = {Kind.INTEGER, Kind.BIGINT},
      to = Kind.SMALLINT,
      context = Coercion.ASSIGNMENT,
      canFail = true)
  public static long toSmallint(long value) {
    if (value != (short) value) {
      throw outOfRange(Kind.SMALLINT);
    }
    return value;
  }

  @Cast(from = Kind.BIGINT, to = Kind.INTEGER, context = Coercion.ASSIGNMENT, canFail = true)
  public static long toInteger(long value) {
    if (value != (int) value) {
      throw outOfRange(Kind.INTEGER);
    }
    return value;
  }

  @Cast(from = Kind.INTEGER, to = Kind.BOOLEAN, context = Coercion.EXPLICIT)
  public static boolean toBoolean(long value) {
    return value != 0;
  }

  @Sql("+(T) T")
  @Cast(from = Kind.BOOLEAN, to = Kind.INTEGER, context = Coercion.EXPLICIT)
  public static long identity(long value) {
    return value;
  }

  @Sql(value = "+(smallint, smallint) smallint", canFail = true)
  public static long addSmallints(long a, long b) {
    return toSmallint(a + b);
  }

  @Sql(value = "+(integer, integer) integer", canFail = true)
  public static long addIntegers(long a, long b) {
    return toInteger(a + b);
  }

  @Sql(value = "+(bigint, bigint) bigint", canFail = true)
  public static long addBigints(long a, long b) {
    long sum = a + b;
    if (((a ^ sum) & (b ^ sum)) < 0) {
      throw outOfRange(Kind.BIGINT);
    }
    return sum;
  }

  @Sql(value = "-(smallint, smallint) smallint", canFail = true)
  public static long subtractSmallints(long a, long b) {
    return toSmallint(a - b);
  }

  @Sql(value = "-(integer, integer) integer", canFail = true)
  public static long subtractIntegers(long a, long b) {
    return toInteger(a - b);
  }

  @Sql(value = "-(bigint, bigint) bigint", canFail = true)
  public static long subtractBigints(long a, long b) {
    long difference = a - b;
    if (((a ^ b) & (a ^ difference)) < 0) {
      throw outOfRange(Kind.BIGINT);
    }
    return difference;
  }

  @Sql(value = "*(smallint, smallint) smallint", canFail = true)
  public static long multiplySmallints(long a, long b) {
    return toSmallint(a * b);
  }

  @Sql(value = "*(integer, integer) integer", canFail = true)
  public static long multiplyIntegers(long a, long b) {
    return toInteger(a * b);
  }

  @Sql(value = "*(bigint, bigint) bigint", canFail = true)
  public static long multiplyBigints(long a, long b) {
    long product = a * b;
    if (Math.multiplyHigh(a, b) != product >> 63) {
      throw outOfRange(Kind.BIGINT);
    }
    return product;
  }

  @Sql(value = "/(smallint, smallint) smallint", canFail = true)
  public static long divideSmallints(long a, long b) {
    return toSmallint(a / divisor(b));
  }

  @Sql(value = "/(integer, integer) integer", canFail = true)
  public static long divideIntegers(long a, long b) {
    return toInteger(a / divisor(b));
  }

  @Sql(value = "/(bigint, bigint) bigint", canFail = true)
  public static long divideBigints(long a, long b) {
    return b == -1 ? negateBigint(a) : a / divisor(b);
  }

  @Sql(
      value = {"%(T, T) T", "mod(T, T) T"},
      canFail = true)
  public static long remainder(long a, long b) {
    return a % divisor(b);
  }

  @Sql(value = "-(smallint) smallint", canFail = true)
  public static long negateSmallint(long value) {
    return toSmallint(-value);
  }

  @Sql(value = "-(integer) integer", canFail = true)
  public static long negateInteger(long value) {
    return toInteger(-value);
  }

  @Sql(value = "-(bigint) bigint", canFail = true)
  public static long negateBigint(long value) {
    return subtractBigints(0, value);
  }

  @Sql(
      value = {"abs(smallint) smallint", "@(smallint) smallint"},
      canFail = true)
  public static long absOfSmallint(long value) {
    return toSmallint(Math.abs(value));
  }

  @Sql(
      value = {"abs(integer) integer", "@(integer) integer"},
      canFail = true)
  public static long absOfInteger(long value) {
    return toInteger(Math.abs(value));
  }

  @Sql(
      value = {"abs(bigint) bigint", "@(bigint) bigint"},
      canFail = true)
  public static long absOfBigint(long value) {
    return value < 0 ? negateBigint(value) : value;
  }

  @Sql("&(T, T) T")
  public static long and(long a, long b) {
    return a & b;
  }

  @Sql("|(T, T) T")
  public static long or(long a, long b) {
    return a | b;
  }

  @Sql("#(T, T) T")
  public static long xor(long a, long b) {
    return a ^ b;
  }

  @Sql("~(T) T")
  public static long not(long value) {
    return ~value;
  }

  @Sql("<<(smallint, integer) smallint")
  public static long shiftSmallintLeft(long value, long bits) {
    return (short) shiftIntegerLeft(value, bits);
  }

  @Sql("<<(integer, integer) integer")
  public static long shiftIntegerLeft(long value, long bits) {
    return (int) (value << (bits & 31));
  }

  @Sql("<<(bigint, integer) bigint")
  public static long shiftBigintLeft(long value, long bits) {
    return value << bits;
  }

  @Sql({">>(smallint, integer) smallint", ">>(integer, integer) integer"})
  public static long shiftIntegerRight(long value, long bits) {
    return value >> (bits & 31);
  }

  @Sql(">>(bigint, integer) bigint")
  public static long shiftBigintRight(long value, long bits) {
    return value >> bits;
  }

  public static SeraiException divisionByZero() {
    return SqlState.DIVISION_BY_ZERO.error("division by zero");
  }

  static SeraiException outOfRange(Kind kind) {
    return SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(kind.sqlName() + " out of range");
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw divisionByZero();
    }
    return value;
  }
}
