package io.serai.sql.function.format;

import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Ascii;
import io.serai.core.value.Dates;
import io.serai.sql.function.format.DateField.Reckoning;
import io.serai.sql.function.time.Calendar;
import io.serai.sql.function.time.Field;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields that a text has given, and the day and time that they come to. 0 means not given. */
@SuppressWarnings("EnumOrdinal")
final class ScannedDate {
  private static final int MAX_OFFSET_HOURS = 15;

  private final long[] values = new long[Slot.values().length];
  private Reckoning reckoning = Reckoning.ANY;
  private long year;
  private long month;
  private long day;
  private long time;

  /** What a text can say. */
  enum Slot {
    BEFORE_CHRIST,
    CENTURY,
    YEAR,
    YEAR_DIGITS,
    MONTH,
    WEEK,
    WEEK_OF_MONTH,
    DAY,
    DAY_OF_YEAR,
    /** Sunday is 1. */
    WEEKDAY,
    JULIAN_DAY,
    HALF_DAYS,
    AFTERNOON,
    HOUR,
    MINUTE,
    SECOND,
    SECOND_OF_DAY,
    MILLISECOND,
    MICROSECOND,
    PRECISION,
    OFFSET_SIGN,
    OFFSET_HOURS,
    OFFSET_MINUTES;

    /** Where a number goes; null for a quarter, which is read and ignored. */
    static @Nullable Slot of(DateField field) {
      return switch (field) {
        case QUARTER -> null;
        case HOUR_OF_12 -> HOUR;
        case FRACTION -> MICROSECOND;
        case YEAR_WITH_COMMA, ISO_YEAR -> YEAR;
        case ISO_WEEK -> WEEK;
        case ISO_DAY_OF_YEAR -> DAY_OF_YEAR;
        case ISO_WEEKDAY -> WEEKDAY;
        default -> valueOf(field.name());
      };
    }
  }

  void clear() {
    Arrays.fill(values, 0);
    reckoning = Reckoning.ANY;
  }

  long get(Slot slot) {
    return values[slot.ordinal()];
  }

  void put(Slot slot, long value) {
    values[slot.ordinal()] = value;
  }

  /** As {@link #put}, but it must agree with what was given before. */
  void set(Slot slot, long value, DateTemplate.Keyword keyword) {
    if (has(slot) && get(slot) != value) {
      throw SqlState.INVALID_DATETIME_FORMAT.error(
          "conflicting values for \"" + keyword.spelling() + "\" field in formatting string");
    }
    put(slot, value);
  }

  void reckonBy(Reckoning wanted) {
    if (reckoning == Reckoning.ANY) {
      reckoning = wanted;
    } else if (wanted != Reckoning.ANY && wanted != reckoning) {
      throw SqlState.INVALID_DATETIME_FORMAT
          .error("invalid combination of date conventions")
          .hint("Do not mix Gregorian and ISO week date conventions in a formatting template.");
    }
  }

  /** Works out the day and the time, and returns whether they exist. */
  boolean resolve() {
    boolean timeExists = resolveTime();
    boolean exists = resolveDay() && timeExists;
    long hours = get(Slot.OFFSET_HOURS);
    if (exists
        && (hours < 0 || hours > MAX_OFFSET_HOURS || !isBelow(60, get(Slot.OFFSET_MINUTES)))) {
      throw SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE.error(
          "time zone displacement out of range");
    }
    return exists;
  }

  long date() {
    return Dates.days(year, (int) month, (int) day);
  }

  long instant(ZoneId zone) {
    long local = Calendar.at(date(), time);
    long minutes = get(Slot.OFFSET_SIGN) * (60 * get(Slot.OFFSET_HOURS) + get(Slot.OFFSET_MINUTES));
    long instant =
        has(Slot.OFFSET_SIGN)
            ? local - minutes * Dates.MICROS_PER_MINUTE
            : Dates.toUtc(local, zone);
    long unit = has(Slot.PRECISION) ? Ascii.powerOfTen(6 - (int) get(Slot.PRECISION)) : 1;
    return Long.signum(instant)
        * ((Math.abs(Dates.checkTimestamp(instant)) + unit / 2) / unit * unit);
  }

  private boolean resolveTime() {
    long ofDay = get(Slot.SECOND_OF_DAY);
    long hour = getOr(Slot.HOUR, ofDay / 3600);
    long minute = getOr(Slot.MINUTE, ofDay / 60 % 60);
    long second = getOr(Slot.SECOND, ofDay % 60);
    long fraction = 1000 * get(Slot.MILLISECOND) + get(Slot.MICROSECOND);
    if (has(Slot.HALF_DAYS)) {
      if (hour < 1 || hour > 12) {
        throw SqlState.INVALID_DATETIME_FORMAT
            .error("hour \"" + hour + "\" is invalid for the 12-hour clock")
            .hint("Use the 24-hour clock, or give an hour between 1 and 12.");
      }
      hour = hour % 12 + 12 * get(Slot.AFTERNOON);
    }
    time = ((hour * 60 + minute) * 60 + second) * Dates.MICROS_PER_SECOND + fraction;
    return isBelow(24, hour)
        && isBelow(60, minute)
        && isBelow(60, second)
        && isBelow(Dates.MICROS_PER_SECOND, fraction);
  }

  private boolean resolveDay() {
    year = givenYear();
    month = 1;
    day = 1;
    boolean hasYear = has(Slot.YEAR) || has(Slot.CENTURY) || has(Slot.JULIAN_DAY);
    if (has(Slot.JULIAN_DAY)) {
      moveTo(get(Slot.JULIAN_DAY) - Dates.JULIAN_DAYS);
    }
    long dayOfYear = get(Slot.DAY_OF_YEAR);
    if (has(Slot.WEEK) && reckoning == Reckoning.ISO) {
      long weekday = get(Slot.WEEKDAY);
      moveTo(
          firstMonday()
              + 7 * (get(Slot.WEEK) - 1)
              + (weekday == 0 ? 0 : weekday > 1 ? weekday - 2 : 6));
      hasYear = true;
    } else if (has(Slot.WEEK)) {
      dayOfYear = 7 * get(Slot.WEEK) - 6;
    }
    day = has(Slot.WEEK_OF_MONTH) ? 7 * get(Slot.WEEK_OF_MONTH) - 6 : getOr(Slot.DAY, day);
    month = getOr(Slot.MONTH, month);
    if (dayOfYear != 0 && (month <= 1 || day <= 1)) {
      fillFrom(dayOfYear);
    }
    // Without a year, a day past the end of its month runs into the next.
    return hasYear
        ? Dates.exists(year, month, day)
        : isBelow(12, month - 1) && isBelow(31, day - 1);
  }

  private long givenYear() {
    long sign = has(Slot.BEFORE_CHRIST) ? -1 : 1;
    long century = sign * get(Slot.CENTURY);
    if (century == 0 || (has(Slot.YEAR) && get(Slot.YEAR_DIGITS) > 2)) {
      long signed = sign * get(Slot.YEAR);
      return signed < 0 ? signed + 1 : signed;
    }
    long within = has(Slot.YEAR) ? get(Slot.YEAR) % 100 : century > 0 ? 1 : 0;
    within = within == 0 ? 100 : within;
    return century > 0 ? (century - 1) * 100 + within : (century + 1) * 100 - within + 1;
  }

  private void fillFrom(long dayOfYear) {
    if (year == 0 && !has(Slot.BEFORE_CHRIST)) {
      throw SqlState.INVALID_DATETIME_FORMAT.error(
          "cannot calculate day of year without year information");
    }
    if (reckoning == Reckoning.ISO) {
      moveTo(firstMonday() + dayOfYear - 1);
      return;
    }
    long date = Dates.days(year, 1, 1) + dayOfYear - 1;
    int within = 1;
    while (within <= 12 && date >= firstOfMonth(within + 1)) {
      within++;
    }
    day = day <= 1 ? date - firstOfMonth(within) + 1 : day;
    month = month <= 1 ? within : month;
  }

  private long firstOfMonth(int number) {
    return Calendar.plusMonths(Dates.days(year, 1, 1), number - 1L);
  }

  /** The first ISO week of a year holds its 4 January. */
  private long firstMonday() {
    return Calendar.startOf(Field.WEEK, Dates.days(year, 1, 4), Kind.DATE);
  }

  private void moveTo(long date) {
    year = Dates.year(date);
    month = Dates.month(date);
    day = Dates.day(date);
  }

  private boolean has(Slot slot) {
    return get(slot) != 0;
  }

  private long getOr(Slot slot, long otherwise) {
    return has(slot) ? get(slot) : otherwise;
  }

  private static boolean isBelow(long limit, long value) {
    return value >= 0 && value < limit;
  }
}
