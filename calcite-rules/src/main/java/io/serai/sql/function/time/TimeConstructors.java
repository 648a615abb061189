package io.serai.sql.function.time;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.core.value.Value;
import io.serai.sql.function.Sql;
import java.util.Locale;

/** Makes dates, times and timestamps from numbers. A negative year is BC. */
public final class TimeConstructors {
  private TimeConstructors() {}

  @Sql(
      value = "make_date(integer, integer, integer) date",
      names = {"year", "month", "day"},
      canFail = true)
  public static long date(long year, long month, long day) {
    long counted = year < 0 ? year + 1 : year;
    if (year == 0 || !Dates.exists(counted, month, day)) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error(
          String.format(
              Locale.ROOT, "date field value out of range: %d-%02d-%02d", year, month, day));
    }
    return Dates.checkDate(Dates.days(counted, (int) month, (int) day));
  }

  @Sql(
      value = "make_time(integer, integer, double) time",
      names = {"hour", "min", "sec"},
      canFail = true)
  public static long time(long hour, long minute, double second) {
    double micros = Math.rint(second * 1e6);
    long time = hour * Dates.MICROS_PER_HOUR + minute * Dates.MICROS_PER_MINUTE + (long) micros;
    boolean valid =
        hour >= 0
            && hour <= 24
            && minute >= 0
            && minute < 60
            && micros >= 0
            && micros <= Dates.MICROS_PER_MINUTE;
    if (!valid || time > Dates.MICROS_PER_DAY) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error(
          String.format(
              Locale.ROOT,
              "time field value out of range: %d:%02d:%s",
              hour,
              minute,
              text(second)));
    }
    return time;
  }

  @Sql(
      value = "make_timestamp(integer, integer, integer, integer, integer, double) timestamp",
      names = {"year", "month", "mday", "hour", "min", "sec"},
      canFail = true)
  public static long timestamp(
      long year, long month, long day, long hour, long minute, double second) {
    return TimeArithmetic.datePlusTime(date(year, month, day), time(hour, minute, second));
  }

  @Sql(
      value = "make_timestamptz(integer, integer, integer, integer, integer, double) timestamptz",
      canFail = true)
  public static long instant(
      long year, long month, long day, long hour, long minute, double second, LocalZone zone) {
    return TimeCasts.timestampToInstant(timestamp(year, month, day, hour, minute, second), zone);
  }

  @Sql(
      value =
          "make_timestamptz(integer, integer, integer, integer, integer, double, text) timestamptz",
      canFail = true)
  public static long instantIn(
      long year,
      long month,
      long day,
      long hour,
      long minute,
      double second,
      long zone,
      Heap heap,
      Lookups.OfOffsetOrZone zones) {
    long local = timestamp(year, month, day, hour, minute, second);
    return Dates.checkTimestamp(Dates.toUtc(local, zones.find(zone, heap)));
  }

  @Sql(
      value =
          "make_interval(integer, integer, integer, integer, integer, integer, double) interval",
      names = {"years", "months", "weeks", "days", "hours", "mins", "secs"},
      defaults = {"0", "0", "0", "0", "0", "0", "0"},
      canFail = true)
  public static long interval(
      long years,
      long months,
      long weeks,
      long days,
      long hours,
      long minutes,
      double seconds,
      Heap out) {
    long allMonths = years * Calendar.MONTHS_PER_YEAR + months;
    long allDays = weeks * Calendar.DAYS_PER_WEEK + days;
    long clock = hours * Dates.MICROS_PER_HOUR + minutes * Dates.MICROS_PER_MINUTE;
    double micros = Math.rint(seconds * 1e6);
    boolean fits =
        Math.max(Math.abs(micros), Math.abs((double) clock + micros)) < (double) Long.MAX_VALUE;
    if (!fits || allMonths != (int) allMonths || allDays != (int) allDays) {
      throw Calendar.outOfRange("interval");
    }
    return Intervals.of((int) allMonths, (int) allDays, clock + (long) micros, out);
  }

  @Sql(value = "to_timestamp(double) timestamptz", canFail = true)
  public static long fromUnixSeconds(double seconds) {
    if (Double.isInfinite(seconds)) {
      return seconds > 0 ? Dates.INFINITY : Dates.NEGATIVE_INFINITY;
    }
    if (Double.isNaN(seconds)) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error("timestamp cannot be NaN");
    }
    return Dates.checkTimestamp(
        (long) Math.rint((seconds - (double) Calendar.UNIX_EPOCH / 1e6) * 1e6));
  }

  private static Value text(double number) {
    return Value.of(Type.DOUBLE, Double.doubleToLongBits(number));
  }
}
