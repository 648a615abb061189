package io.serai.sql.function.time;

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

/** Rounds timestamps and intervals down to a unit or a stride. */
public final class Truncation {
  private Truncation() {}

  @Sql(value = "date_trunc(text, timestamp) timestamp", canFail = true)
  public static long timestamp(long unit, Heap heap, long timestamp, Lookups.OfField fields) {
    return Dates.isFinite(timestamp)
        ? truncate(fields.find(unit, heap), timestamp, ZoneOffset.UTC, Kind.TIMESTAMP)
        : timestamp;
  }

  @Sql(value = "date_trunc(text, timestamptz) timestamptz", canFail = true)
  public static long instant(
      long unit, Heap heap, long instant, Lookups.OfField fields, LocalZone zone) {
    return Dates.isFinite(instant)
        ? truncate(fields.find(unit, heap), instant, zone.id, Kind.TIMESTAMPTZ)
        : instant;
  }

  @Sql(value = "date_trunc(text, timestamptz, text) timestamptz", canFail = true)
  public static long instantInZone(
      long unit,
      Heap heap,
      long instant,
      long zone,
      Heap zoneHeap,
      Lookups.OfField fields,
      Lookups.OfZone zones) {
    if (!Dates.isFinite(instant)) {
      return instant;
    }
    ZoneId id = zones.find(zone, zoneHeap);
    return truncate(fields.find(unit, heap), instant, id, Kind.TIMESTAMPTZ);
  }

  @Sql(value = "date_trunc(text, interval) interval", canFail = true)
  public static long interval(
      long unit, Heap unitHeap, long interval, Heap heap, Lookups.OfField fields, Heap out) {
    Field field = fields.find(unit, unitHeap);
    int months = Intervals.months(interval, heap);
    int days = Intervals.days(interval, heap);
    long micros = Intervals.micros(interval, heap);
    return switch (field) {
      case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR ->
          Intervals.of(months, days, micros - micros % field.micros(), out);
      case DAY -> Intervals.of(months, days, 0, out);
      case MONTH, QUARTER, YEAR, DECADE, CENTURY, MILLENNIUM ->
          Intervals.of(months - months % field.months(), 0, 0, out);
      default -> throw field.notTruncatable(Kind.INTERVAL);
    };
  }

  @Sql(value = "date_bin(interval, T, T) T", canFail = true)
  @Over({Kind.TIMESTAMP, Kind.TIMESTAMPTZ})
  public static long bin(long stride, Heap heap, long timestamp, long origin) {
    if (!Dates.isFinite(timestamp)) {
      return timestamp;
    }
    if (!Dates.isFinite(origin)) {
      throw Calendar.outOfRange("origin");
    }
    if (Intervals.months(stride, heap) != 0) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "timestamps cannot be binned into intervals containing months or years");
    }
    long days = LongMath.saturatedMultiply(Intervals.days(stride, heap), Dates.MICROS_PER_DAY);
    long micros = LongMath.saturatedAdd(days, Intervals.micros(stride, heap));
    if (days == Long.MAX_VALUE
        || days == Long.MIN_VALUE
        || micros != days + Intervals.micros(stride, heap)) {
      throw Calendar.outOfRange("interval");
    }
    if (micros <= 0) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error("stride must be greater than zero");
    }
    return TimeArithmetic.plusMicros(
        timestamp, -Math.floorMod(IntervalArithmetic.difference(timestamp, origin), micros));
  }

  /** Within a day the offset is kept, so that a repeated hour stays the one that it was. */
  private static long truncate(Field unit, long instant, ZoneId zone, Kind of) {
    long local = Dates.toLocal(instant, zone);
    return Dates.checkTimestamp(
        unit.isWithinDay()
            ? instant - Math.floorMod(local, unit.micros())
            : Dates.toUtc(Calendar.at(Calendar.startOf(unit, Dates.dayOf(local), of), 0), zone));
  }
}
