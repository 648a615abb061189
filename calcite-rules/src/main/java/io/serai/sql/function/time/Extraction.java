package io.serai.sql.function.time;

import static io.serai.core.value.Dates.MICROS_PER_DAY;
import static io.serai.core.value.Dates.MICROS_PER_HOUR;
import static io.serai.core.value.Dates.MICROS_PER_MINUTE;
import static io.serai.sql.function.time.Calendar.MONTHS_PER_YEAR;

import com.google.common.math.LongMath;
import io.serai.core.column.Heap;
import io.serai.core.type.Kind;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.core.value.Numerics;
import io.serai.sql.function.Routine;
import io.serai.sql.function.Sql;
import io.serai.sql.function.number.NumericArithmetic;
import java.math.BigDecimal;

/** {@code extract}, which gives exact numerics, and {@code date_part}, which gives floats. */
public final class Extraction {
  private static final int MICROSECOND_SCALE = 6;
  private static final long SECONDS_PER_DAY = 86_400;

  /** A year of 365.25 days. */
  private static final long SECONDS_PER_YEAR = 31_557_600;

  private static final long SECONDS_PER_MONTH = Intervals.DAYS_PER_MONTH * SECONDS_PER_DAY;

  private Extraction() {}

  @Sql(value = "extract(text, date) numeric", canFail = true, nullable = true)
  public static long fromDate(long name, Heap heap, long date, Lookups.OfField fields, Heap out) {
    Field field = fields.find(name, heap);
    if (field.isWithinDay() || field.isOfZone()) {
      throw field.unsupported(Kind.DATE);
    }
    if (!Dates.isFinite(date)) {
      return atInfinity(field, date, out);
    }
    long value =
        field == Field.EPOCH
            ? (date + Dates.UNIX_EPOCH_DAYS) * SECONDS_PER_DAY
            : Calendar.field(field, date, Kind.DATE);
    return Numerics.inline(value, 0);
  }

  @Sql(value = "extract(text, time) numeric", canFail = true)
  public static long fromTime(long name, Heap heap, long time, Lookups.OfField fields) {
    Field field = fields.find(name, heap);
    return Numerics.inline(ofTime(field, time), scale(field));
  }

  @Sql(value = "extract(text, timestamp) numeric", canFail = true, nullable = true)
  public static long fromTimestamp(
      long name, Heap heap, long timestamp, Lookups.OfField fields, Heap out) {
    return exact(fields.find(name, heap), timestamp, timestamp, Kind.TIMESTAMP, out);
  }

  @Sql(value = "extract(text, timestamptz) numeric", canFail = true, nullable = true)
  public static long fromInstant(
      long name, Heap heap, long instant, Lookups.OfField fields, LocalZone zone, Heap out) {
    return exact(
        fields.find(name, heap), instant, Dates.toLocal(instant, zone.id), Kind.TIMESTAMPTZ, out);
  }

  @Sql(value = "extract(text, interval) numeric", canFail = true)
  public static long fromInterval(
      long name, Heap nameHeap, long interval, Heap heap, Lookups.OfField fields, Heap out) {
    Field field = fields.find(name, nameHeap);
    if (field != Field.EPOCH) {
      return Numerics.inline(ofInterval(field, interval, heap), scale(field));
    }
    int months = Intervals.months(interval, heap);
    long seconds =
        months / MONTHS_PER_YEAR * SECONDS_PER_YEAR
            + months % MONTHS_PER_YEAR * SECONDS_PER_MONTH
            + Intervals.days(interval, heap) * SECONDS_PER_DAY;
    return plusMicros(seconds, Intervals.micros(interval, heap), out);
  }

  @Sql(value = "date_part(text, date) double", canFail = true, nullable = true)
  public static long partOfDate(long name, Heap heap, long date, Lookups.OfField fields) {
    return partOfTimestamp(name, heap, TimeCasts.dateToTimestamp(date), fields);
  }

  @Sql(value = "date_part(text, time) double", canFail = true)
  public static double partOfTime(long name, Heap heap, long time, Lookups.OfField fields) {
    Field field = fields.find(name, heap);
    return field == Field.EPOCH ? (double) time / 1e6 : toFloat(field, ofTime(field, time));
  }

  @Sql(value = "date_part(text, timestamp) double", canFail = true, nullable = true)
  public static long partOfTimestamp(long name, Heap heap, long timestamp, Lookups.OfField fields) {
    return approximate(fields.find(name, heap), timestamp, timestamp, Kind.TIMESTAMP);
  }

  @Sql(value = "date_part(text, timestamptz) double", canFail = true, nullable = true)
  public static long partOfInstant(
      long name, Heap heap, long instant, Lookups.OfField fields, LocalZone zone) {
    return approximate(
        fields.find(name, heap), instant, Dates.toLocal(instant, zone.id), Kind.TIMESTAMPTZ);
  }

  @Sql(value = "date_part(text, interval) double", canFail = true)
  public static double partOfInterval(
      long name, Heap nameHeap, long interval, Heap heap, Lookups.OfField fields) {
    Field field = fields.find(name, nameHeap);
    if (field != Field.EPOCH) {
      return toFloat(field, ofInterval(field, interval, heap));
    }
    int years = Intervals.months(interval, heap) / MONTHS_PER_YEAR;
    return (double) Intervals.micros(interval, heap) / 1e6
        + (double) SECONDS_PER_YEAR * years
        + (double) SECONDS_PER_MONTH * (Intervals.months(interval, heap) % MONTHS_PER_YEAR)
        + (double) SECONDS_PER_DAY * Intervals.days(interval, heap);
  }

  private static long exact(Field field, long instant, long local, Kind of, Heap out) {
    if (!Dates.isFinite(instant)) {
      return atInfinity(field, instant, out);
    }
    if (field == Field.EPOCH) {
      return plusMicros(Dates.UNIX_EPOCH_DAYS * SECONDS_PER_DAY, instant, out);
    }
    long value = Numerics.inline(ofTimestamp(field, instant, local, of), scale(field));
    if (field != Field.JULIAN) {
      return value;
    }
    Heap scratch = new Heap();
    long fraction =
        NumericArithmetic.divide(
            Numerics.inline(Dates.timeOf(local), 0),
            scratch,
            Numerics.inline(MICROS_PER_DAY, 0),
            scratch,
            scratch);
    return NumericArithmetic.add(value, scratch, fraction, scratch, out);
  }

  /** The bits of a float, or NULL. */
  private static long approximate(Field field, long instant, long local, Kind of) {
    double value;
    if (!Dates.isFinite(instant)) {
      if (!field.isMonotonic()) {
        return Routine.NULL;
      }
      value = Long.signum(instant) * Double.POSITIVE_INFINITY;
    } else if (field == Field.EPOCH) {
      boolean overflows = instant > Long.MAX_VALUE - Calendar.UNIX_EPOCH;
      value =
          (overflows
                  ? (double) instant + (double) Calendar.UNIX_EPOCH
                  : (double) (instant + Calendar.UNIX_EPOCH))
              / 1e6;
    } else {
      value = toFloat(field, ofTimestamp(field, instant, local, of));
      if (field == Field.JULIAN) {
        value += toFloat(Field.SECOND, Dates.timeOf(local)) / SECONDS_PER_DAY;
      }
    }
    return Double.doubleToLongBits(value);
  }

  private static long atInfinity(Field field, long infinity, Heap out) {
    return field.isMonotonic()
        ? Numerics.of(
            infinity > 0 ? Numerics.Form.POSITIVE_INFINITY : Numerics.Form.NEGATIVE_INFINITY, out)
        : Routine.NULL;
  }

  private static long plusMicros(long seconds, long micros, Heap out) {
    long whole = LongMath.saturatedMultiply(seconds, Dates.MICROS_PER_SECOND);
    return Numerics.fitsInline(whole) && Numerics.fitsInline(micros)
        ? Numerics.of(whole + micros, MICROSECOND_SCALE, out)
        : Numerics.of(
            BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(micros, MICROSECOND_SCALE)), out);
  }

  /** This and the other fields come unscaled: see {@link #scale}. */
  private static long ofTimestamp(Field field, long instant, long local, Kind of) {
    if (field.isWithinDay()) {
      return ofClock(field, Dates.timeOf(local));
    }
    if (field.isOfZone() && of == Kind.TIMESTAMPTZ) {
      long offset = local - instant;
      return field == Field.TIMEZONE
          ? offset / Dates.MICROS_PER_SECOND
          : ofClock(field == Field.TIMEZONE_HOUR ? Field.HOUR : Field.MINUTE, offset);
    }
    return Calendar.field(field, Dates.dayOf(local), of);
  }

  private static long ofTime(Field field, long time) {
    if (field != Field.EPOCH && !field.isWithinDay()) {
      throw field.unsupported(Kind.TIME);
    }
    return field == Field.EPOCH ? time : ofClock(field, time);
  }

  private static long ofInterval(Field field, long interval, Heap heap) {
    if (field.isWithinDay()) {
      return ofClock(field, Intervals.micros(interval, heap));
    }
    int months = Intervals.months(interval, heap);
    return switch (field) {
      case DAY -> Intervals.days(interval, heap);
      case MONTH -> months % MONTHS_PER_YEAR;
      case QUARTER -> months % MONTHS_PER_YEAR / 3 + 1;
      case YEAR, DECADE, CENTURY, MILLENNIUM -> months / field.months();
      default -> throw field.unsupported(Kind.INTERVAL);
    };
  }

  private static long ofClock(Field field, long micros) {
    return switch (field) {
      case HOUR -> micros / MICROS_PER_HOUR;
      case MINUTE -> micros % MICROS_PER_HOUR / MICROS_PER_MINUTE;
      default -> micros % MICROS_PER_MINUTE;
    };
  }

  private static int scale(Field field) {
    return switch (field) {
      case SECOND, EPOCH -> MICROSECOND_SCALE;
      case MILLISECOND -> 3;
      default -> 0;
    };
  }

  /** PostgreSQL converts whole seconds and their fraction apart, which shows in the last digit. */
  private static double toFloat(Field field, long unscaled) {
    if (scale(field) == 0) {
      return (double) unscaled;
    }
    long fraction = unscaled % Dates.MICROS_PER_SECOND;
    double unit = (double) field.micros();
    return (double) (unscaled - fraction) / unit + (double) fraction / unit;
  }
}
