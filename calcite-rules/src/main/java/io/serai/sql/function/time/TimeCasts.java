package io.serai.sql.function.time;

import static io.serai.core.type.Kind.DATE;
import static io.serai.core.type.Kind.INTERVAL;
import static io.serai.core.type.Kind.TIME;
import static io.serai.core.type.Kind.TIMESTAMP;
import static io.serai.core.type.Kind.TIMESTAMPTZ;
import static io.serai.sql.function.Coercion.ASSIGNMENT;
import static io.serai.sql.function.Coercion.IMPLICIT;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.core.value.Value;
import io.serai.sql.function.Cast;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;

/** Casts among dates, times and timestamps, and AT TIME ZONE. */
public final class TimeCasts {
  /** Later than every finite timestamp, but not infinite. */
  private static final long BEYOND_TIMESTAMPS = Dates.INFINITY - 1;

  private TimeCasts() {}

  @Cast(from = DATE, to = TIMESTAMP, context = IMPLICIT, canFail = true)
  public static long dateToTimestamp(long date) {
    return checkedFromDate(widenDate(date));
  }

  @Cast(from = DATE, to = TIMESTAMPTZ, context = IMPLICIT, canFail = true)
  public static long dateToInstant(long date, LocalZone zone) {
    return checkedFromDate(widenDateToInstant(date, zone));
  }

  @Cast(from = TIMESTAMP, to = TIMESTAMPTZ, context = IMPLICIT, canFail = true)
  public static long timestampToInstant(long timestamp, LocalZone zone) {
    return checked(Dates.toUtc(timestamp, zone.id));
  }

  @Cast(from = TIMESTAMP, to = DATE, context = ASSIGNMENT)
  public static long timestampToDate(long timestamp) {
    return Dates.isFinite(timestamp) ? Dates.dayOf(timestamp) : timestamp;
  }

  @Cast(from = TIMESTAMP, to = TIME, context = ASSIGNMENT, nullable = true)
  public static long timestampToTime(long timestamp) {
    return Dates.isFinite(timestamp) ? Dates.timeOf(timestamp) : Routine.NULL;
  }

  @Cast(from = TIMESTAMPTZ, to = TIMESTAMP, context = ASSIGNMENT, canFail = true)
  public static long instantToTimestamp(long instant, LocalZone zone) {
    return checked(Dates.toLocal(instant, zone.id));
  }

  @Cast(from = TIMESTAMPTZ, to = DATE, context = ASSIGNMENT)
  public static long instantToDate(long instant, LocalZone zone) {
    return timestampToDate(Dates.toLocal(instant, zone.id));
  }

  @Cast(from = TIMESTAMPTZ, to = TIME, context = ASSIGNMENT, nullable = true)
  public static long instantToTime(long instant, LocalZone zone) {
    return timestampToTime(Dates.toLocal(instant, zone.id));
  }

  @Cast(from = TIME, to = INTERVAL, context = IMPLICIT)
  public static long timeToInterval(long time, Heap out) {
    return Intervals.of(0, 0, time, out);
  }

  @Cast(from = INTERVAL, to = TIME, context = ASSIGNMENT)
  public static long intervalToTime(long interval, Heap heap) {
    return Intervals.microsOfDay(interval, heap);
  }

  /** As the cast, but for comparing only: it keeps the order where the cast would fail. */
  @Sql(".widen(date) timestamp")
  public static long widenDate(long date) {
    if (Dates.isNearTimestamps(date)) {
      return date * Dates.MICROS_PER_DAY;
    }
    return Dates.isFinite(date) ? BEYOND_TIMESTAMPS : date;
  }

  @Sql(".widen(date) timestamptz")
  public static long widenDateToInstant(long date, LocalZone zone) {
    long midnight = widenDate(date);
    return Dates.isTimestamp(midnight) ? Dates.toUtc(midnight, zone.id) : midnight;
  }

  @Sql(".widen(timestamp) timestamptz")
  public static long widenTimestamp(long timestamp, LocalZone zone) {
    return Dates.toUtc(timestamp, zone.id);
  }

  @Sql(value = "timezone(text, timestamptz) timestamp", canFail = true)
  public static long inZone(long name, Heap heap, long instant, Lookups.OfZone zones) {
    return Dates.isFinite(instant)
        ? checked(Dates.toLocal(instant, zones.find(name, heap)))
        : instant;
  }

  @Sql(value = "timezone(text, timestamp) timestamptz", canFail = true)
  public static long fromZone(long name, Heap heap, long timestamp, Lookups.OfZone zones) {
    return Dates.isFinite(timestamp)
        ? checked(Dates.toUtc(timestamp, zones.find(name, heap)))
        : timestamp;
  }

  @Sql(value = "timezone(interval, timestamptz) timestamp", canFail = true)
  public static long atOffset(long offset, Heap heap, long instant) {
    return Dates.isFinite(instant)
        ? TimeArithmetic.plusMicros(instant, offsetMicros(offset, heap))
        : instant;
  }

  @Sql(value = "timezone(interval, timestamp) timestamptz", canFail = true)
  public static long fromOffset(long offset, Heap heap, long timestamp) {
    return Dates.isFinite(timestamp)
        ? TimeArithmetic.plusMicros(timestamp, -offsetMicros(offset, heap))
        : timestamp;
  }

  private static long offsetMicros(long offset, Heap heap) {
    if (Intervals.months(offset, heap) != 0 || Intervals.days(offset, heap) != 0) {
      throw SqlState.INVALID_PARAMETER_VALUE.error(
          "interval time zone \""
              + Value.of(Type.INTERVAL, offset, heap)
              + "\" must not include months or days");
    }
    return Intervals.micros(offset, heap) / Dates.MICROS_PER_SECOND * Dates.MICROS_PER_SECOND;
  }

  private static long checked(long timestamp) {
    return Dates.isFinite(timestamp) ? Dates.checkTimestamp(timestamp) : timestamp;
  }

  private static long checkedFromDate(long timestamp) {
    if (Dates.isFinite(timestamp) && !Dates.isTimestamp(timestamp)) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error("date out of range for timestamp");
    }
    return timestamp;
  }
}
