package io.serai.core.value;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Days and microseconds since 2000-01-01, in the proleptic Gregorian calendar. Year 0 is 1 BC.
 * Conversions take finite values unless they say otherwise.
 */
public final class Dates {
  public static final long INFINITY = Long.MAX_VALUE;
  public static final long NEGATIVE_INFINITY = Long.MIN_VALUE;

  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  public static final long MICROS_PER_DAY = Intervals.MICROS_PER_DAY;

  /** The days from 1970-01-01 to 2000-01-01. */
  public static final long UNIX_EPOCH_DAYS = 10_957;

  /** The Julian day of 2000-01-01. Julian day 0 is the first that PostgreSQL holds. */
  public static final long JULIAN_DAYS = 2_451_545;

  private static final long UNIX_EPOCH_SECONDS = UNIX_EPOCH_DAYS * 86_400;

  // Counting years from March puts the leap day last, and 400 years repeat exactly.
  private static final int DAYS_PER_ERA = 146_097;
  private static final int DAYS_BEFORE_MARCH_2000 = 60;

  private static final long END_OF_DATES = days(5_874_898, 1, 1);
  private static final long END_OF_TIMESTAMPS = days(294_277, 1, 1);

  private Dates() {}

  public static boolean isFinite(long word) {
    return word != INFINITY && word != NEGATIVE_INFINITY;
  }

  /** Whether the calendar has such a day. */
  public static boolean exists(long year, long month, long day) {
    return month >= 1
        && month <= 12
        && day >= 1
        && day <= Month.of((int) month).length(Year.isLeap(year));
  }

  public static long days(long year, int month, int day) {
    long years = year - (month <= 2 ? 2001 : 2000);
    int yearOfEra = Math.floorMod(years, 400);
    int dayOfYear = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    int dayOfEra = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100 + dayOfYear;
    return Math.floorDiv(years, 400) * DAYS_PER_ERA + dayOfEra + DAYS_BEFORE_MARCH_2000;
  }

  public static int year(long days) {
    return yearIn(fields(days));
  }

  public static int month(long days) {
    return monthIn(fields(days));
  }

  public static int day(long days) {
    return dayIn(fields(days));
  }

  static int yearIn(long fields) {
    return (int) (fields >> 16);
  }

  static int monthIn(long fields) {
    return (int) fields >> 8 & 0xFF;
  }

  static int dayIn(long fields) {
    return (int) fields & 0xFF;
  }

  /** The year, then the month and the day in a byte each. */
  static long fields(long days) {
    long sinceMarch = days - DAYS_BEFORE_MARCH_2000;
    int dayOfEra = Math.floorMod(sinceMarch, DAYS_PER_ERA);
    int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
    int dayOfYear = dayOfEra - (yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100);
    int monthsSinceMarch = (5 * dayOfYear + 2) / 153;
    long month = (monthsSinceMarch + 2L) % 12 + 1;
    long year =
        Math.floorDiv(sinceMarch, DAYS_PER_ERA) * 400 + yearOfEra + (month <= 2 ? 2001 : 2000);
    return year << 16 | month << 8 | (dayOfYear - (153 * monthsSinceMarch + 2) / 5 + 1);
  }

  /** The date of a timestamp. */
  public static long dayOf(long micros) {
    return Math.floorDiv(micros, MICROS_PER_DAY);
  }

  /** The time of a timestamp. */
  public static long timeOf(long micros) {
    return Math.floorMod(micros, MICROS_PER_DAY);
  }

  public static boolean isDate(long days) {
    return days >= -JULIAN_DAYS && days < END_OF_DATES;
  }

  public static boolean isTimestamp(long micros) {
    return micros >= -JULIAN_DAYS * MICROS_PER_DAY && micros < END_OF_TIMESTAMPS * MICROS_PER_DAY;
  }

  /** Whether a day's timestamps can be computed, if only to find them out of range. */
  public static boolean isNearTimestamps(long days) {
    return days >= -JULIAN_DAYS - 1 && days <= END_OF_TIMESTAMPS;
  }

  public static long checkDate(long days) {
    if (!isDate(days)) {
      throw outOfRange("date");
    }
    return days;
  }

  public static long checkTimestamp(long micros) {
    if (!isTimestamp(micros)) {
      throw outOfRange("timestamp");
    }
    return micros;
  }

  /** What a zone's clocks show at an instant, which may be infinite. */
  public static long toLocal(long micros, ZoneId zone) {
    return isFinite(micros) ? micros + offsetSeconds(micros, zone) * MICROS_PER_SECOND : micros;
  }

  /**
   * The instant at which a zone's clocks show a time, which may be infinite. A skipped time takes
   * the offset before the change, and a repeated one the offset after it.
   */
  public static long toUtc(long local, ZoneId zone) {
    return isFinite(local) ? local - offsetAtLocal(local, zone) * MICROS_PER_SECOND : local;
  }

  /** How far a zone is ahead of UTC at an instant. */
  public static int offsetSeconds(long micros, ZoneId zone) {
    ZoneOffset offset =
        zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(toInstant(micros));
    return offset.getTotalSeconds();
  }

  private static int offsetAtLocal(long local, ZoneId zone) {
    if (zone instanceof ZoneOffset fixed) {
      return fixed.getTotalSeconds();
    }
    ZoneRules rules = zone.getRules();
    LocalDateTime time = toLocalDateTime(local);
    ZoneOffsetTransition change = rules.getTransition(time);
    boolean repeated = change != null && change.isOverlap();
    return (repeated ? change.getOffsetAfter() : rules.getOffset(time)).getTotalSeconds();
  }

  public static LocalDate toLocalDate(long days) {
    return LocalDate.ofEpochDay(days + UNIX_EPOCH_DAYS);
  }

  public static LocalDateTime toLocalDateTime(long micros) {
    return toLocalDate(dayOf(micros)).atTime(LocalTime.ofNanoOfDay(timeOf(micros) * 1000));
  }

  public static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND) + UNIX_EPOCH_SECONDS,
        Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
  }

  public static long of(LocalDate date) {
    return checkDate(date.toEpochDay() - UNIX_EPOCH_DAYS);
  }

  /** Rounds to the microsecond, as do the other conversions from {@code java.time}. */
  public static long of(LocalTime time) {
    return (time.toNanoOfDay() + 500) / 1000;
  }

  public static long of(LocalDateTime time) {
    return of(time.toInstant(ZoneOffset.UTC));
  }

  public static long of(Instant instant) {
    long seconds = instant.getEpochSecond() - UNIX_EPOCH_SECONDS;
    if (!isNearTimestamps(seconds / 86_400)) {
      throw outOfRange("timestamp");
    }
    return checkTimestamp(seconds * MICROS_PER_SECOND + (instant.getNano() + 500) / 1000);
  }

  private static SeraiException outOfRange(String what) {
    return SqlState.DATETIME_FIELD_OVERFLOW.error(what + " out of range");
  }
}
