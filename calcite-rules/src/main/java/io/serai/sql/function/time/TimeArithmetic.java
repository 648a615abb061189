package io.serai.sql.function.time;

import static io.serai.core.value.Dates.MICROS_PER_DAY;

import com.google.common.math.LongMath;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.sql.function.Over;
import io.serai.sql.function.Sql;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Arithmetic on dates, times and timestamps. An infinity stays what it is. */
@Over({Kind.TIMESTAMP, Kind.TIMESTAMPTZ})
public final class TimeArithmetic {
  private TimeArithmetic() {}

  @Sql(value = "+(date, integer) date", canFail = true)
  public static long datePlusDays(long date, long days) {
    return Dates.isFinite(date) ? Dates.checkDate(date + days) : date;
  }

  @Sql(value = "+(integer, date) date", canFail = true)
  public static long daysPlusDate(long days, long date) {
    return datePlusDays(date, days);
  }

  @Sql(value = "-(date, integer) date", canFail = true)
  public static long dateMinusDays(long date, long days) {
    return datePlusDays(date, -days);
  }

  @Sql(value = "-(date, date) integer", canFail = true)
  public static long daysBetween(long a, long b) {
    checkFinite(a, b, "dates");
    return a - b;
  }

  @Sql(value = "+(date, time) timestamp", canFail = true)
  public static long datePlusTime(long date, long time) {
    return Dates.isFinite(date) ? plusMicros(TimeCasts.dateToTimestamp(date), time) : date;
  }

  @Sql(value = "+(time, date) timestamp", canFail = true)
  public static long timePlusDate(long time, long date) {
    return datePlusTime(date, time);
  }

  @Sql(value = "+(date, interval) timestamp", canFail = true)
  public static long datePlusInterval(long date, long interval, Heap heap) {
    return timestampPlusInterval(TimeCasts.dateToTimestamp(date), interval, heap);
  }

  @Sql(value = "+(interval, date) timestamp", canFail = true)
  public static long intervalPlusDate(long interval, Heap heap, long date) {
    return datePlusInterval(date, interval, heap);
  }

  @Sql(value = "-(date, interval) timestamp", canFail = true)
  public static long dateMinusInterval(long date, long interval, Heap heap) {
    return timestampMinusInterval(TimeCasts.dateToTimestamp(date), interval, heap);
  }

  @Sql("+(time, interval) time")
  public static long timePlusInterval(long time, long interval, Heap heap) {
    return Dates.timeOf(time + Intervals.microsOfDay(interval, heap));
  }

  @Sql("+(interval, time) time")
  public static long intervalPlusTime(long interval, Heap heap, long time) {
    return timePlusInterval(time, interval, heap);
  }

  @Sql("-(time, interval) time")
  public static long timeMinusInterval(long time, long interval, Heap heap) {
    return Dates.timeOf(time - Intervals.microsOfDay(interval, heap));
  }

  @Sql("-(time, time) interval")
  public static long timeBetween(long a, long b, Heap out) {
    return Intervals.of(0, 0, a - b, out);
  }

  @Sql(value = "+(timestamp, interval) timestamp", canFail = true)
  public static long timestampPlusInterval(long timestamp, long interval, Heap heap) {
    return shift(timestamp, 1, interval, heap, ZoneOffset.UTC);
  }

  @Sql(value = "+(interval, timestamp) timestamp", canFail = true)
  public static long intervalPlusTimestamp(long interval, Heap heap, long timestamp) {
    return timestampPlusInterval(timestamp, interval, heap);
  }

  @Sql(value = "-(timestamp, interval) timestamp", canFail = true)
  public static long timestampMinusInterval(long timestamp, long interval, Heap heap) {
    return shift(timestamp, -1, interval, heap, ZoneOffset.UTC);
  }

  @Sql(value = "+(timestamptz, interval) timestamptz", canFail = true)
  public static long instantPlusInterval(long instant, long interval, Heap heap, LocalZone zone) {
    return shift(instant, 1, interval, heap, zone.id);
  }

  @Sql(value = "+(interval, timestamptz) timestamptz", canFail = true)
  public static long intervalPlusInstant(long interval, Heap heap, long instant, LocalZone zone) {
    return instantPlusInterval(instant, interval, heap, zone);
  }

  @Sql(value = "-(timestamptz, interval) timestamptz", canFail = true)
  public static long instantMinusInterval(long instant, long interval, Heap heap, LocalZone zone) {
    return shift(instant, -1, interval, heap, zone.id);
  }

  @Sql(value = "-(T, T) interval", canFail = true)
  public static long between(long a, long b, Heap out) {
    checkFinite(a, b, "timestamps");
    long micros = IntervalArithmetic.difference(a, b);
    return Intervals.of(0, (int) (micros / MICROS_PER_DAY), micros % MICROS_PER_DAY, out);
  }

  @Sql(value = "age(timestamp, timestamp) interval", canFail = true)
  public static long age(long a, long b, Heap out) {
    return age(a, b, ZoneOffset.UTC, out);
  }

  @Sql(value = "age(timestamptz, timestamptz) interval", canFail = true)
  public static long ageOfInstants(long a, long b, LocalZone zone, Heap out) {
    return age(a, b, zone.id, out);
  }

  @Sql({"isfinite(date) boolean", "isfinite(T) boolean"})
  public static boolean isFinite(long value) {
    return Dates.isFinite(value);
  }

  static long plusMicros(long timestamp, long micros) {
    return Dates.checkTimestamp(LongMath.saturatedAdd(timestamp, micros));
  }

  /** Months and then days move the zone's calendar; the rest is elapsed time. */
  private static long shift(long instant, long sign, long interval, Heap heap, ZoneId zone) {
    if (!Dates.isFinite(instant)) {
      return instant;
    }
    long months = sign * Intervals.months(interval, heap);
    long days = sign * Intervals.days(interval, heap);
    long moved = instant;
    if (months != 0) {
      long local = Dates.toLocal(moved, zone);
      moved = onDay(Calendar.plusMonths(Dates.dayOf(local), months), local, zone);
    }
    if (days != 0) {
      long local = Dates.toLocal(moved, zone);
      moved = onDay(Dates.dayOf(local) + days, local, zone);
    }
    return plusMicros(moved, LongMath.saturatedMultiply(sign, Intervals.micros(interval, heap)));
  }

  private static long onDay(long day, long local, ZoneId zone) {
    return Dates.checkTimestamp(Dates.toUtc(Calendar.at(day, Dates.timeOf(local)), zone));
  }

  /**
   * Subtracts field by field. Days are borrowed from the month of the earlier date. PostgreSQL
   * takes infinity for the date that its word stands for.
   */
  private static long age(long a, long b, ZoneId zone, Heap out) {
    long earlier = Math.min(a, b);
    long later = Math.max(a, b);
    if (earlier == Dates.NEGATIVE_INFINITY) {
      throw Calendar.outOfRange("timestamp");
    }
    long fromTime =
        Dates.timeOf(earlier) + Dates.offsetSeconds(earlier, zone) * Dates.MICROS_PER_SECOND;
    long toTime = Dates.timeOf(later) + Dates.offsetSeconds(later, zone) * Dates.MICROS_PER_SECOND;
    long from = Dates.dayOf(earlier) + Dates.dayOf(fromTime);
    long to = Dates.dayOf(later) + Dates.dayOf(toTime);
    long micros = Dates.timeOf(toTime) - Dates.timeOf(fromTime);
    long days = Dates.day(to) - Dates.day(from) + Dates.dayOf(micros);
    long months = Calendar.monthNumber(to) - Calendar.monthNumber(from);
    for (; days < 0; months--) {
      days += Calendar.lengthOfMonth(Dates.year(from), Dates.month(from));
    }
    int sign = a < b ? -1 : 1;
    return IntervalArithmetic.of(sign * months, sign * days, sign * Dates.timeOf(micros), out);
  }

  private static void checkFinite(long a, long b, String what) {
    if (!Dates.isFinite(a) || !Dates.isFinite(b)) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error("cannot subtract infinite " + what);
    }
  }
}
