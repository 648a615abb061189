package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.value.Ascii;
import io.serai.core.value.Dates;
import io.serai.core.value.Intervals;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Lookup;
import io.serai.sql.function.Zoned;
import io.serai.sql.function.format.DateTemplate.Keyword;
import io.serai.sql.function.text.CodePoints;
import io.serai.sql.function.text.Slices;
import io.serai.sql.function.time.Calendar;
import io.serai.sql.function.time.Field;
import java.time.ZoneId;
import java.util.List;

/** Writes a timestamp or an interval by a template. */
public final class DatePrinter implements Zoned {
  private static final int MICROSECOND_DIGITS = 6;

  private final Lookup<DateTemplate> templates = new Lookup<>(DateTemplate::parse);
  private final Kind kind;
  private final ZoneId zone;

  private long instant;
  private int offsetSeconds;
  private long date;
  private long year;
  private long month;
  private long day;
  private long micros;

  public DatePrinter(CallSite site) {
    kind = site.operand(0).type().kind();
    zone = site.zone().normalized();
  }

  void setTimestamp(long timestamp) {
    instant = timestamp;
    offsetSeconds = kind == Kind.TIMESTAMPTZ ? Dates.offsetSeconds(timestamp, zone) : 0;
    long local = timestamp + offsetSeconds * Dates.MICROS_PER_SECOND;
    date = Dates.dayOf(local);
    year = Dates.year(date);
    month = Dates.month(date);
    day = Dates.day(date);
    micros = Dates.timeOf(local);
  }

  void setInterval(long interval, Heap heap) {
    year = Intervals.months(interval, heap) / 12;
    month = Intervals.months(interval, heap) % 12;
    day = Intervals.days(interval, heap);
    micros = Intervals.micros(interval, heap);
  }

  long print(long template, Heap heap, Heap out) {
    List<DateTemplate.Item> items = templates.find(template, heap).items();
    int offset = out.size();
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Keyword keyword) {
        print(keyword, out);
      } else {
        CodePoints.append(((DateTemplate.Literal) items.get(i)).point(), out);
      }
    }
    return Words.finish(out, offset);
  }

  private void print(Keyword keyword, Heap out) {
    switch (keyword.field()) {
      case FIXED_FORMAT -> {}
      case ZONE, OFFSET, OFFSET_HOURS, OFFSET_MINUTES -> printZone(keyword, out);
      case MERIDIEM, DOTTED_MERIDIEM -> printWord(keyword, hour() % 24 >= 12 ? 1 : 0, out);
      case ERA, DOTTED_ERA -> printWord(keyword, calendar(Field.YEAR) < 0 ? 1 : 0, out);
      case MONTH_NAME, SHORT_MONTH_NAME -> printWord(keyword, calendar(Field.MONTH) - 1, out);
      case WEEKDAY_NAME, SHORT_WEEKDAY_NAME -> printWord(keyword, calendar(Field.DOW), out);
      case ROMAN_MONTH -> {
        if (month != 0 || year != 0) {
          printWord(
              keyword,
              Math.floorMod(month < 0 || (month == 0 && year < 0) ? month : month - 1, 12),
              out);
        }
      }
      default -> {
        if (month != 0 || keyword.field() != DateField.QUARTER) {
          printNumber(keyword, number(keyword), out);
        }
      }
    }
  }

  private long number(Keyword keyword) {
    return switch (keyword.field()) {
      case HOUR_OF_12 -> hour() % 12 == 0 ? 12 : hour() % 12;
      case HOUR -> hour();
      case MINUTE -> micros / Dates.MICROS_PER_MINUTE % 60;
      case SECOND -> micros / Dates.MICROS_PER_SECOND % 60;
      case MILLISECOND, MICROSECOND, FRACTION ->
          micros
              % Dates.MICROS_PER_SECOND
              / Ascii.powerOfTen(MICROSECOND_DIGITS - keyword.digits());
      case SECOND_OF_DAY -> micros / Dates.MICROS_PER_SECOND;
      case CENTURY -> isInterval() ? year / 100 : calendar(Field.CENTURY);
      case YEAR, YEAR_WITH_COMMA ->
          lastDigits(isInterval() ? year : Math.abs(calendar(Field.YEAR)), keyword);
      case ISO_YEAR -> lastDigits(Math.abs(calendar(Field.ISOYEAR)), keyword);
      case QUARTER -> (month - 1) / 3 + 1;
      case MONTH -> month;
      case WEEK -> (dayOfYear() - 1) / 7 + 1;
      case ISO_WEEK -> calendar(Field.WEEK);
      case WEEK_OF_MONTH -> (day - 1) / 7 + 1;
      case DAY -> day;
      case DAY_OF_YEAR -> dayOfYear();
      case ISO_DAY_OF_YEAR -> (calendar(Field.WEEK) - 1) * 7 + calendar(Field.ISODOW);
      case WEEKDAY -> calendar(Field.DOW) + 1;
      case ISO_WEEKDAY -> calendar(Field.ISODOW);
      default -> calendar(Field.JULIAN);
    };
  }

  private void printNumber(Keyword keyword, long number, Heap out) {
    if (keyword.field() == DateField.YEAR_WITH_COMMA) {
      printPadded(number / 1000, 1, out);
      Slices.append(',', out);
      printPadded(number % 1000, 3, out);
    } else {
      printPadded(number, width(keyword), out);
    }
    if (keyword.isOrdinal()) {
      Numerals.appendOrdinal(Math.abs(number % 100), keyword.suffix().equals("th"), out);
    }
  }

  /** With its sign, for which only some fields of a negative value make room. */
  private int width(Keyword keyword) {
    int digits = keyword.pads() ? keyword.digits() : 0;
    boolean widens =
        switch (keyword.field()) {
          case HOUR, HOUR_OF_12 -> hour() < 0;
          case YEAR -> isInterval() && year < 0 && digits > 1;
          case MINUTE, SECOND, MONTH, CENTURY -> number(keyword) < 0;
          default -> false;
        };
    return switch (keyword.field()) {
      case MILLISECOND, MICROSECOND, FRACTION -> keyword.digits();
      case SECOND_OF_DAY -> 0;
      default -> widens ? digits + 1 : digits;
    };
  }

  private void printZone(Keyword keyword, Heap out) {
    requireDate();
    int seconds = Math.abs(offsetSeconds);
    if (keyword.field() == DateField.ZONE) {
      String name = kind == Kind.TIMESTAMPTZ ? ZoneAbbreviations.at(instant, zone) : "";
      Numerals.appendLetters(name, keyword.capitals(), out);
      return;
    }
    boolean isWhole = keyword.field() == DateField.OFFSET;
    if (keyword.field() != DateField.OFFSET_MINUTES) {
      Slices.append(offsetSeconds < 0 ? '-' : '+', out);
      printPadded(seconds / 3600, isWhole && !keyword.pads() ? 1 : 2, out);
    }
    if (keyword.field() == DateField.OFFSET_MINUTES || (isWhole && seconds % 3600 != 0)) {
      Slices.append(isWhole ? ":" : "", out);
      printPadded(seconds / 60 % 60, 2, out);
    }
  }

  private static void printWord(Keyword keyword, long index, Heap out) {
    String word = keyword.words().get((int) index);
    Numerals.appendLetters(word, keyword.capitals(), out);
    for (int i = word.length(); i < keyword.width(); i++) {
      Slices.append(' ', out);
    }
  }

  private static void printPadded(long number, int width, Heap out) {
    Slices.append(number < 0 ? "-" : "", out);
    Ascii.appendMagnitude(out, number, number < 0 ? width - 1 : width);
  }

  private static long lastDigits(long year, Keyword keyword) {
    return keyword.digits() < 4 ? year % Ascii.powerOfTen(keyword.digits()) : year;
  }

  private long hour() {
    return micros / Dates.MICROS_PER_HOUR;
  }

  private long dayOfYear() {
    return isInterval()
        ? (year * 12 + month) * Intervals.DAYS_PER_MONTH + day
        : calendar(Field.DOY);
  }

  private long calendar(Field field) {
    requireDate();
    return Calendar.field(field, date, kind);
  }

  private boolean isInterval() {
    return kind == Kind.INTERVAL;
  }

  private void requireDate() {
    if (isInterval()) {
      throw SqlState.INVALID_DATETIME_FORMAT
          .error("invalid format specification for an interval value")
          .hint("Intervals are not tied to specific calendar dates.");
    }
  }
}
