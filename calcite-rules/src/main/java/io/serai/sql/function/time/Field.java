package io.serai.sql.function.time;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Dates;
import io.serai.core.value.IntervalUnit;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;

/** A part of a date, time or interval, as {@code extract} and {@code date_trunc} name it. */
public enum Field {
  MICROSECOND,
  MILLISECOND,
  SECOND,
  MINUTE,
  HOUR,
  DAY,
  WEEK,
  MONTH,
  QUARTER,
  YEAR,
  DECADE,
  CENTURY,
  MILLENNIUM,
  TIMEZONE,
  TIMEZONE_HOUR,
  TIMEZONE_MINUTE,
  DOW,
  ISODOW,
  DOY,
  ISOYEAR,
  JULIAN,
  EPOCH;

  private static final Map<String, Field> ALIASES =
      Map.of("qtr", QUARTER, "j", JULIAN, "jd", JULIAN);

  static Field named(String name, Kind of) {
    String folded = name.toLowerCase(Locale.ROOT);
    String spelling = IntervalUnit.named(folded).map(IntervalUnit::name).orElse(folded);
    return Arrays.stream(values())
        .filter(field -> field.name().equalsIgnoreCase(spelling) || field == ALIASES.get(folded))
        .findFirst()
        .orElseThrow(() -> unrecognized(folded, of));
  }

  /** Whether a name means a unit from the day to the millennium. */
  public static boolean isDayOrLonger(String name) {
    String unit =
        IntervalUnit.named(name.toLowerCase(Locale.ROOT)).map(IntervalUnit::name).orElse(name);
    return EnumSet.range(DAY, MILLENNIUM).stream()
        .anyMatch(field -> field.name().equalsIgnoreCase(unit));
  }

  boolean isWithinDay() {
    return compareTo(DAY) < 0;
  }

  boolean isOfZone() {
    return this == TIMEZONE || this == TIMEZONE_HOUR || this == TIMEZONE_MINUTE;
  }

  /** Whether it never falls as time goes on, and so has a value at infinity. */
  boolean isMonotonic() {
    return switch (this) {
      case YEAR, DECADE, CENTURY, MILLENNIUM, ISOYEAR, JULIAN, EPOCH -> true;
      default -> false;
    };
  }

  /** The microseconds in one unit of a field that lies within a day. */
  long micros() {
    return switch (this) {
      case MICROSECOND -> 1;
      case MILLISECOND -> 1000;
      case SECOND -> Dates.MICROS_PER_SECOND;
      case MINUTE -> Dates.MICROS_PER_MINUTE;
      default -> Dates.MICROS_PER_HOUR;
    };
  }

  /** The months in one unit of a field from {@link #MONTH} to {@link #MILLENNIUM}. */
  int months() {
    return switch (this) {
      case MONTH -> 1;
      case QUARTER -> 3;
      case YEAR -> 12;
      case DECADE -> 120;
      case CENTURY -> 1200;
      default -> 12_000;
    };
  }

  SeraiException unsupported(Kind of) {
    return SqlState.FEATURE_NOT_SUPPORTED.error(
        "unit \"" + name().toLowerCase(Locale.ROOT) + "\" not supported for type " + of.sqlName());
  }

  /** To {@code date_trunc}, the fields after those of a zone are no units at all. */
  SeraiException notTruncatable(Kind of) {
    return compareTo(DOW) < 0 ? unsupported(of) : unrecognized(name().toLowerCase(Locale.ROOT), of);
  }

  private static SeraiException unrecognized(String name, Kind of) {
    return SqlState.INVALID_PARAMETER_VALUE.error(
        "unit \"" + name + "\" not recognized for type " + of.sqlName());
  }
}
