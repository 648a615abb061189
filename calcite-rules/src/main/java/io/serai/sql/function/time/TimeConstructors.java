package io.serai.sql.function.time;

import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Value;
import io.serai.sql.function.Sql;
import java.util.Locale;

/** Makes dates, times and timestamps from numbers. A negative year is BC. */
public final class TimeConstructors {
  private TimeConstructors() {}

  @Sql(value = "make_date(integer, integer, integer) date", canFail = true)
  public static long date(long year, long month, long day) {
    long counted = year < 0 ? year + 1 : year;
    if (year == 0 || !Dates.exists(counted, month, day)) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error(
          String.format(
              Locale.ROOT, "date field value out of range: %d-%02d-%02d", year, month, day));
    }
    return Dates.checkDate(Dates.days(counted, (int) month, (int) day));
  }

  @Sql(value = "make_time(integer, integer, double) time", canFail = true)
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
      canFail = true)
  public static long timestamp(
      long year, long month, long day, long hour, long minute, double second) {
    return TimeArithmetic.datePlusTime(date(year, month, day), time(hour, minute, second));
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
