package io.serai.sql.function.number;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Intervals;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Floats and intervals as numerics, whose sums lose nothing and cannot overflow. Such sums are
 * stored, so the way in which they are written must not change.
 */
public final class ExactAddends {
  /** Holds any float from 2⁻²⁸ up. Addends are stored apart by scale, so there are few. */
  private static final int USUAL_SCALE = 80;

  private static final int FULL_SCALE = 1074;

  /** Room for 2⁶⁴ addends in each part of an interval. */
  private static final int PART_BITS = 128;

  private ExactAddends() {}

  /** Only -0 has the scale 0. So only a sum of nothing else has it, which is when a sum is -0. */
  @Sql(".exact(double) numeric")
  public static long ofFloat(double value, Heap out) {
    if (!Double.isFinite(value) || Double.compare(value, -0.0) == 0) {
      return Wide.of(value, out);
    }
    BigDecimal exact = new BigDecimal(value);
    return Numerics.of(exact.setScale(exact.scale() > USUAL_SCALE ? FULL_SCALE : USUAL_SCALE), out);
  }

  /** The months, days and microseconds are the signed digits of one integer. */
  @Sql(".exact(interval) numeric")
  public static long ofInterval(long value, Heap heap, Heap out) {
    BigInteger parts =
        BigInteger.valueOf(Intervals.months(value, heap))
            .shiftLeft(PART_BITS)
            .add(BigInteger.valueOf(Intervals.days(value, heap)))
            .shiftLeft(PART_BITS)
            .add(BigInteger.valueOf(Intervals.micros(value, heap)));
    return Numerics.of(new BigDecimal(parts), out);
  }

  /** The float nearest to a sum of {@link #ofFloat}. */
  public static double toFloat(long sum, Heap heap, boolean isReal) {
    if (!Wide.isFinite(sum, heap)) {
      return Wide.outline(sum, heap);
    }
    BigDecimal exact = Numerics.toBigDecimal(sum, heap);
    double rounded = isReal ? exact.floatValue() : exact.doubleValue();
    if (Double.isInfinite(rounded)) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("value out of range: overflow");
    }
    return exact.scale() == 0 ? -0.0 : rounded;
  }

  /** The interval for a sum of {@link #ofInterval}. */
  public static long toInterval(long sum, Heap heap, Heap out) {
    BigInteger parts = Numerics.toBigDecimal(sum, heap).toBigInteger();
    long micros = parts.longValue();
    BigInteger monthsAndDays = above(parts, micros);
    int days = monthsAndDays.intValue();
    BigInteger months = above(monthsAndDays, days);
    if (months.bitLength() >= Integer.SIZE) {
      throw intervalOverflow();
    }
    return Intervals.of(months.intValue(), days, micros, out);
  }

  /** The parts before the last, which is out of range unless it is just the given value. */
  private static BigInteger above(BigInteger parts, long last) {
    BigInteger rest = parts.subtract(BigInteger.valueOf(last));
    if (rest.signum() != 0 && rest.getLowestSetBit() < PART_BITS) {
      throw intervalOverflow();
    }
    return rest.shiftRight(PART_BITS);
  }

  private static SeraiException intervalOverflow() {
    return SqlState.DATETIME_FIELD_OVERFLOW.error("interval out of range");
  }
}
