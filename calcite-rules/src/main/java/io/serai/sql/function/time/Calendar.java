package io.serai.sql.function.time;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Dates;
import java.time.Month;
import java.time.Year;

/** Weeks and months over the finite days of {@link Dates}. */
public final class Calendar {
  static final int MONTHS_PER_YEAR = 12;
  static final int DAYS_PER_WEEK = 7;

  /** The microseconds from 1970 to 2000. */
  static final long UNIX_EPOCH = Dates.UNIX_EPOCH_DAYS * Dates.MICROS_PER_DAY;

  private Calendar() {}

  /** The whole-numbered fields of a day. */
  public static long field(Field field, long day, Kind of) {
    return switch (field) {
      case DAY -> Dates.day(day);
      case WEEK -> (field(Field.DOY, thursdayOfWeek(day), of) - 1) / DAYS_PER_WEEK + 1;
      case MONTH -> Dates.month(day);
      case QUARTER -> (Dates.month(day) + 2) / 3;
      case YEAR -> skipZero(Dates.year(day));
      case DECADE -> Math.floorDiv(Dates.year(day), 10);
      case CENTURY -> skipZero(Math.floorDiv(Dates.year(day) + 99, 100));
      case MILLENNIUM -> skipZero(Math.floorDiv(Dates.year(day) + 999, 1000));
      case DOW -> (daysSinceMonday(day) + 1) % DAYS_PER_WEEK;
      case ISODOW -> daysSinceMonday(day) + 1;
      case DOY -> day - Dates.days(Dates.year(day), 1, 1) + 1;
      case ISOYEAR -> skipZero(Dates.year(thursdayOfWeek(day)));
      case JULIAN -> day + Dates.JULIAN_DAYS;
      default -> throw field.unsupported(of);
    };
  }

  /** The first day of the week, month or other period that holds a day. */
  public static long startOf(Field period, long day, Kind of) {
    return switch (period) {
      case DAY -> day;
      case WEEK -> day - daysSinceMonday(day);
      case MONTH -> day - Dates.day(day) + 1;
      case QUARTER -> Dates.days(Dates.year(day), (Dates.month(day) - 1) / 3 * 3 + 1, 1);
      case YEAR -> Dates.days(Dates.year(day), 1, 1);
      case DECADE -> Dates.days(Math.floorDiv(Dates.year(day), 10) * 10L, 1, 1);
      case CENTURY -> Dates.days(Math.floorDiv(Dates.year(day) - 1, 100) * 100L + 1, 1, 1);
      case MILLENNIUM -> Dates.days(Math.floorDiv(Dates.year(day) - 1, 1000) * 1000L + 1, 1, 1);
      default -> throw period.notTruncatable(of);
    };
  }

  /** A day that the new month lacks becomes its last. */
  public static long plusMonths(long day, long months) {
    long total = monthNumber(day) + months;
    long year = Math.floorDiv(total, MONTHS_PER_YEAR);
    int month = Math.floorMod(total, MONTHS_PER_YEAR) + 1;
    return Dates.days(year, month, Math.min(Dates.day(day), lengthOfMonth(year, month)));
  }

  /** The months since the start of year 0. */
  static long monthNumber(long day) {
    return (long) Dates.year(day) * MONTHS_PER_YEAR + Dates.month(day) - 1;
  }

  static int lengthOfMonth(long year, int month) {
    return Month.of(month).length(Year.isLeap(year));
  }

  /** The timestamp of a time on a day. It may lie just out of range, for a zone to bring back. */
  public static long at(long day, long time) {
    if (!Dates.isNearTimestamps(day)) {
      throw outOfRange("timestamp");
    }
    return day * Dates.MICROS_PER_DAY + time;
  }

  static SeraiException outOfRange(String what) {
    return SqlState.DATETIME_FIELD_OVERFLOW.error(what + " out of range");
  }

  /** 2000-01-01 was a Saturday. */
  private static int daysSinceMonday(long day) {
    return Math.floorMod(day + 5, DAYS_PER_WEEK);
  }

  /** An ISO week belongs to the year of its Thursday. */
  private static long thursdayOfWeek(long day) {
    return day - daysSinceMonday(day) + 3;
  }

  /** There is no year, century or millennium 0. */
  private static long skipZero(long number) {
    return number > 0 ? number : number - 1;
  }
}
