package io.serai.sql.function.time;

import static io.serai.core.value.Intervals.DAYS_PER_MONTH;
import static io.serai.core.value.Intervals.MICROS_PER_DAY;
import static io.serai.core.value.Intervals.days;
import static io.serai.core.value.Intervals.micros;
import static io.serai.core.value.Intervals.months;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.value.Intervals;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.IntegerArithmetic;

/** Arithmetic on intervals, whose months, days and microseconds are kept apart. */
public final class IntervalArithmetic {
  private static final double SECONDS_PER_DAY = 86_400;

  private IntervalArithmetic() {}

  @Sql(value = "+(interval, interval) interval", canFail = true)
  public static long add(long a, Heap heapA, long b, Heap heapB, Heap out) {
    long x = micros(a, heapA);
    long y = micros(b, heapB);
    if (LongMath.saturatedAdd(x, y) != x + y) {
      throw outOfRange();
    }
    return of(
        (long) months(a, heapA) + months(b, heapB),
        (long) days(a, heapA) + days(b, heapB),
        x + y,
        out);
  }

  @Sql(value = "-(interval, interval) interval", canFail = true)
  public static long subtract(long a, Heap heapA, long b, Heap heapB, Heap out) {
    return of(
        (long) months(a, heapA) - months(b, heapB),
        (long) days(a, heapA) - days(b, heapB),
        difference(micros(a, heapA), micros(b, heapB)),
        out);
  }

  @Sql(value = "-(interval) interval", canFail = true)
  public static long negate(long value, Heap heap, Heap out) {
    return of(
        -(long) months(value, heap),
        -(long) days(value, heap),
        difference(0, micros(value, heap)),
        out);
  }

  @Sql(value = "*(interval, double) interval", canFail = true)
  public static long multiply(long value, Heap heap, double factor, Heap out) {
    return cascade(
        months(value, heap) * factor,
        days(value, heap) * factor,
        (double) micros(value, heap) * factor,
        out);
  }

  @Sql(value = "*(double, interval) interval", canFail = true)
  public static long times(double factor, long value, Heap heap, Heap out) {
    return multiply(value, heap, factor, out);
  }

  @Sql(value = "/(interval, double) interval", canFail = true)
  public static long divide(long value, Heap heap, double divisor, Heap out) {
    if (divisor == 0) {
      throw IntegerArithmetic.divisionByZero();
    }
    return cascade(
        months(value, heap) / divisor,
        days(value, heap) / divisor,
        (double) micros(value, heap) / divisor,
        out);
  }

  @Sql(value = ".average(interval, bigint) interval", canFail = true)
  public static long average(long sum, Heap heap, long count, Heap out) {
    return divide(sum, heap, (double) count, out);
  }

  @Sql(value = "justify_hours(interval) interval", canFail = true)
  public static long justifyHours(long value, Heap heap, Heap out) {
    long days = days(value, heap) + micros(value, heap) / MICROS_PER_DAY;
    long micros = micros(value, heap) % MICROS_PER_DAY;
    int borrowed = borrow(days, micros);
    return of(
        months(value, heap), fitting(days) - borrowed, micros + borrowed * MICROS_PER_DAY, out);
  }

  @Sql(value = "justify_days(interval) interval", canFail = true)
  public static long justifyDays(long value, Heap heap, Heap out) {
    long months = (long) months(value, heap) + days(value, heap) / DAYS_PER_MONTH;
    long days = days(value, heap) % DAYS_PER_MONTH;
    long borrowed = borrow(months, days);
    return of(
        fitting(months) - borrowed, days + borrowed * DAYS_PER_MONTH, micros(value, heap), out);
  }

  @Sql(value = "justify_interval(interval) interval", canFail = true)
  public static long justify(long value, Heap heap, Heap out) {
    long days = Intervals.wholeDays(value, heap);
    long micros = Intervals.microsOfDay(value, heap);
    int borrowed = borrow(days, micros);
    days -= borrowed;
    return of(
        days / DAYS_PER_MONTH, days % DAYS_PER_MONTH, micros + borrowed * MICROS_PER_DAY, out);
  }

  @Sql("isfinite(interval) boolean")
  public static boolean isFinite(long value) {
    return true;
  }

  /** Puts as much of the length in months as they hold, then in days. */
  @Sql(".canonical(interval) interval")
  public static long canonical(long value, Heap heap, Heap out) {
    long rest = Intervals.wholeDays(value, heap);
    int months = Ints.saturatedCast(rest / DAYS_PER_MONTH);
    rest -= (long) months * DAYS_PER_MONTH;
    int days = Ints.saturatedCast(rest);
    return Intervals.of(
        months, days, (rest - days) * MICROS_PER_DAY + Intervals.microsOfDay(value, heap), out);
  }

  static long of(long months, long days, long micros, Heap out) {
    return Intervals.of((int) fitting(months), (int) fitting(days), micros, out);
  }

  static long difference(long a, long b) {
    if (LongMath.saturatedSubtract(a, b) != a - b) {
      throw outOfRange();
    }
    return a - b;
  }

  /** Fractions of months become days, and those of days seconds, rounded as PostgreSQL does. */
  private static long cascade(double months, double days, double micros, Heap out) {
    double spareDays = toMillionths((months - whole(months)) * DAYS_PER_MONTH);
    double seconds =
        toMillionths((days - whole(days) + spareDays - (int) spareDays) * SECONDS_PER_DAY);
    int carried = (int) (seconds / SECONDS_PER_DAY);
    double total = Math.rint(micros + (seconds - carried * SECONDS_PER_DAY) * 1e6);
    if (!(total >= -0x1p63 && total < 0x1p63)) {
      throw outOfRange();
    }
    return of((long) months, (long) days + carried + (int) spareDays, (long) total, out);
  }

  private static int whole(double field) {
    if (field < Integer.MIN_VALUE || field >= Integer.MAX_VALUE + 1.0) {
      throw outOfRange();
    }
    return (int) field;
  }

  private static double toMillionths(double value) {
    return value == 0 ? 0 : Math.rint(value * 1e6) / 1e6;
  }

  /** What a field must lend to a smaller one so that their signs agree. */
  private static int borrow(long larger, long smaller) {
    return Long.signum(larger) * Long.signum(smaller) < 0 ? Long.signum(larger) : 0;
  }

  private static long fitting(long field) {
    if (field != (int) field) {
      throw outOfRange();
    }
    return field;
  }

  private static SeraiException outOfRange() {
    return Calendar.outOfRange("interval");
  }
}
