package io.serai.sql.function.number;

import static io.serai.core.type.Kind.BIGINT;
import static io.serai.core.type.Kind.DOUBLE;
import static io.serai.core.type.Kind.INTEGER;
import static io.serai.core.type.Kind.NUMERIC;
import static io.serai.core.type.Kind.REAL;
import static io.serai.core.type.Kind.SMALLINT;
import static io.serai.sql.function.Coercion.ASSIGNMENT;
import static io.serai.sql.function.Coercion.IMPLICIT;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.Cast;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;

/** Casts among integers, numerics and floats. A numeric rounds halves up; a float, to even. */
public final class NumberCasts {
  private static final MathContext REAL_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);
  private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
  private static final TextFormat REAL_TEXT = TextFormat.of(Type.REAL, ZoneOffset.UTC);
  private static final TextFormat DOUBLE_TEXT = TextFormat.of(Type.DOUBLE, ZoneOffset.UTC);

  /** The greatest power of ten that a real holds exactly. */
  private static final int MAX_REAL_POWER = 10;

  private NumberCasts() {}

  @Cast(
      from = {SMALLINT, INTEGER, BIGINT},
      to = NUMERIC,
      context = IMPLICIT)
  public static long integerToNumeric(long value, Heap out) {
    return Numerics.of(value, 0, out);
  }

  @Cast(
      from = {SMALLINT, INTEGER, BIGINT},
      to = REAL,
      context = IMPLICIT)
  public static double integerToReal(long value) {
    return (float) value;
  }

  @Cast(
      from = {SMALLINT, INTEGER, BIGINT},
      to = DOUBLE,
      context = IMPLICIT)
  public static double integerToDouble(long value) {
    return (double) value;
  }

  @Cast(from = NUMERIC, to = SMALLINT, context = ASSIGNMENT, canFail = true)
  public static long numericToSmallint(long value, Heap heap) {
    return IntegerArithmetic.toSmallint(whole(value, heap, SMALLINT));
  }

  @Cast(from = NUMERIC, to = INTEGER, context = ASSIGNMENT, canFail = true)
  public static long numericToInteger(long value, Heap heap) {
    return IntegerArithmetic.toInteger(whole(value, heap, INTEGER));
  }

  @Cast(from = NUMERIC, to = BIGINT, context = ASSIGNMENT, canFail = true)
  public static long numericToBigint(long value, Heap heap) {
    return whole(value, heap, BIGINT);
  }

  /** Dividing one exact float by another rounds correctly; all else goes through text. */
  @Cast(from = NUMERIC, to = REAL, context = IMPLICIT, canFail = true)
  public static double numericToReal(long value, Heap heap) {
    long unscaled = Numerics.unscaled(value);
    return !Words.inHeap(value)
            && Math.abs(unscaled) < 1 << 24
            && Numerics.scale(value) <= MAX_REAL_POWER
        ? (float) unscaled / (float) Decimals.powerOfTen(Numerics.scale(value))
        : throughText(value, heap, REAL_TEXT);
  }

  @Cast(from = NUMERIC, to = DOUBLE, context = IMPLICIT, canFail = true)
  public static double numericToDouble(long value, Heap heap) {
    long unscaled = Numerics.unscaled(value);
    return !Words.inHeap(value)
            && Math.abs(unscaled) < 1L << 53
            && Numerics.scale(value) <= Decimals.MAX_POWER
        ? (double) unscaled / (double) Decimals.powerOfTen(Numerics.scale(value))
        : throughText(value, heap, DOUBLE_TEXT);
  }

  @Cast(
      from = {REAL, DOUBLE},
      to = SMALLINT,
      context = ASSIGNMENT,
      canFail = true)
  public static long floatToSmallint(double value) {
    return IntegerArithmetic.toSmallint(whole(value, SMALLINT));
  }

  @Cast(
      from = {REAL, DOUBLE},
      to = INTEGER,
      context = ASSIGNMENT,
      canFail = true)
  public static long floatToInteger(double value) {
    return IntegerArithmetic.toInteger(whole(value, INTEGER));
  }

  @Cast(
      from = {REAL, DOUBLE},
      to = BIGINT,
      context = ASSIGNMENT,
      canFail = true)
  public static long floatToBigint(double value) {
    return whole(value, BIGINT);
  }

  @Cast(from = REAL, to = NUMERIC, context = ASSIGNMENT)
  public static long realToNumeric(double value, Heap out) {
    return decimal(value, REAL_DIGITS, out);
  }

  @Cast(from = DOUBLE, to = NUMERIC, context = ASSIGNMENT)
  public static long doubleToNumeric(double value, Heap out) {
    return decimal(value, DOUBLE_DIGITS, out);
  }

  @Cast(from = DOUBLE, to = REAL, context = ASSIGNMENT, canFail = true)
  public static double doubleToReal(double value) {
    return FloatArithmetic.checked((float) value, Double.isInfinite(value), value == 0);
  }

  private static long whole(long value, Heap heap, Kind target) {
    if (!Words.inHeap(value)) {
      return Decimals.dropDigits(
          Numerics.unscaled(value), Numerics.scale(value), RoundingMode.HALF_UP);
    }
    if (!Wide.isFinite(value, heap)) {
      String special = Double.isNaN(Wide.outline(value, heap)) ? "NaN" : "infinity";
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "cannot convert " + special + " to " + target.sqlName());
    }
    BigInteger whole =
        Numerics.toBigDecimal(value, heap).setScale(0, RoundingMode.HALF_UP).unscaledValue();
    if (whole.bitLength() >= Long.SIZE) {
      throw IntegerArithmetic.outOfRange(target);
    }
    return whole.longValue();
  }

  private static long whole(double value, Kind target) {
    if (!(value >= -0x1p63 && value < 0x1p63)) {
      throw IntegerArithmetic.outOfRange(target);
    }
    return (long) Math.rint(value);
  }

  private static double throughText(long value, Heap heap, TextFormat format) {
    return Wide.isFinite(value, heap)
        ? Double.longBitsToDouble(
            format.parse(Numerics.toBigDecimal(value, heap).toPlainString()).word())
        : Wide.outline(value, heap);
  }

  private static long decimal(double value, MathContext digits, Heap out) {
    return Double.isFinite(value)
        ? Numerics.of(new BigDecimal(value, digits).stripTrailingZeros(), out)
        : Wide.of(value, out);
  }
}
