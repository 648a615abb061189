package io.serai.core.value;

import static io.serai.core.value.Dates.MICROS_PER_DAY;
import static io.serai.core.value.Dates.MICROS_PER_SECOND;

import io.serai.core.type.Kind;

/**
 * Reads, without allocating, the dates and times that PostgreSQL prints, and those of RFC 3339.
 * Every other spelling, and every error, is left to {@link DateTimeInput}.
 */
final class IsoDateTime {
  /** The text is not in this form. No value has this word. */
  static final long OTHER = Long.MIN_VALUE + 1;

  private static final int MAX_YEAR_DIGITS = 7;
  private static final int MAX_OFFSET_SECONDS = 16 * 3600 - 1;
  private static final int MONTH_AND_DAY = "-01-01".length();
  private static final int CLOCK = "00:00:00".length();
  private static final int SHORT_CLOCK = "00:00".length();
  private static final String ERA = " bc";

  private IsoDateTime() {}

  /** Takes the offset of a time that gives none, in microseconds, or {@link #OTHER}. */
  static long read(Kind kind, byte[] text, int from, int end, long localOffset) {
    if (kind == Kind.TIME) {
      return clock(text, from, end);
    }
    int yearEnd = Ascii.skipDigits(text, from, end);
    int dateEnd = yearEnd + MONTH_AND_DAY;
    if (yearEnd - from < 4 || yearEnd - from > MAX_YEAR_DIGITS || dateEnd > end) {
      return infinity(text, from, end);
    }
    boolean beforeChrist = Ascii.is(text, end - ERA.length(), end, ERA);
    int stop = beforeChrist ? end - ERA.length() : end;
    long days = date(text, from, yearEnd, beforeChrist);
    if (days == OTHER) {
      return OTHER;
    }
    if (kind == Kind.DATE) {
      return dateEnd == stop && Dates.isDate(days) ? days : OTHER;
    }
    int clockEnd = dateEnd + 1 + SHORT_CLOCK;
    if (clockEnd > stop
        || (text[dateEnd] != ' ' && text[dateEnd] != 'T')
        || !Dates.isNearTimestamps(days)) {
      return OTHER;
    }
    if (dateEnd + 1 + CLOCK <= stop && text[clockEnd] == ':') {
      clockEnd = dateEnd + 1 + CLOCK;
      if (clockEnd < stop && text[clockEnd] == '.') {
        clockEnd = Ascii.skipDigits(text, clockEnd + 1, stop);
      }
    }
    long time = clock(text, dateEnd + 1, clockEnd);
    long offset =
        clockEnd == stop
            ? localOffset
            : kind == Kind.TIMESTAMPTZ ? offset(text, clockEnd, stop) : OTHER;
    if (time == OTHER || offset == OTHER) {
      return OTHER;
    }
    long micros = days * MICROS_PER_DAY + time - offset;
    return Dates.isTimestamp(micros) ? micros : OTHER;
  }

  private static long infinity(byte[] text, int from, int end) {
    if (Ascii.is(text, from, end, "infinity")) {
      return Dates.INFINITY;
    }
    return Ascii.is(text, from, end, "-infinity") ? Dates.NEGATIVE_INFINITY : OTHER;
  }

  private static long date(byte[] text, int from, int yearEnd, boolean beforeChrist) {
    int written = number(text, from, yearEnd);
    int year = beforeChrist ? 1 - written : written;
    int month = text[yearEnd] == '-' ? number(text, yearEnd + 1, yearEnd + 3) : -1;
    int day = text[yearEnd + 3] == '-' ? number(text, yearEnd + 4, yearEnd + 6) : -1;
    return written > 0 && Dates.exists(year, month, day) ? Dates.days(year, month, day) : OTHER;
  }

  private static long clock(byte[] text, int from, int end) {
    int point = end - from == SHORT_CLOCK ? end : from + CLOCK;
    int digits = Math.max(0, end - point - 1);
    if (point > end || (point < end && (text[point] != '.' || digits == 0 || digits > 6))) {
      return OTHER;
    }
    int seconds = seconds(text, from, point);
    int fraction = number(text, end - digits, end);
    long micros = seconds * MICROS_PER_SECOND + fraction * Ascii.powerOfTen(6 - digits);
    return seconds < 0 || fraction < 0 || micros > MICROS_PER_DAY ? OTHER : micros;
  }

  private static long offset(byte[] text, int from, int end) {
    int length = end - from;
    if (length == 1 && text[from] == 'Z') {
      return 0;
    }
    if (length % 3 != 0 || length > 1 + CLOCK || Ascii.skipSign(text, from, end) == from) {
      return OTHER;
    }
    int seconds = seconds(text, from + 1, end);
    if (seconds < 0 || seconds > MAX_OFFSET_SECONDS) {
      return OTHER;
    }
    return (text[from] == '-' ? -seconds : seconds) * MICROS_PER_SECOND;
  }

  /** The seconds in {@code hh}, {@code hh:mm} or {@code hh:mm:ss}, or -1. */
  private static int seconds(byte[] text, int from, int end) {
    int seconds = 0;
    for (int at = from; at < from + CLOCK; at += 3) {
      int field = at < end ? number(text, at, at + 2) : 0;
      if (field < 0 || field > 59 || (at + 2 < end && text[at + 2] != ':')) {
        return -1;
      }
      seconds = seconds * 60 + field;
    }
    return seconds;
  }

  /** The value of a few digits, or -1. */
  private static int number(byte[] text, int from, int end) {
    int value = 0;
    for (int at = from; at < end; at++) {
      if (!Ascii.isDigit(text[at])) {
        return -1;
      }
      value = value * 10 + (text[at] - '0');
    }
    return value;
  }
}
