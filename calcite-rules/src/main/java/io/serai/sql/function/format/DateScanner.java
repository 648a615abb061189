package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.value.Ascii;
import io.serai.sql.function.CallSite;
import io.serai.sql.function.Lookup;
import io.serai.sql.function.Zoned;
import io.serai.sql.function.format.DateTemplate.Item;
import io.serai.sql.function.format.DateTemplate.Keyword;
import io.serai.sql.function.format.DateTemplate.Literal;
import io.serai.sql.function.format.ScannedDate.Slot;
import java.time.ZoneId;
import java.util.List;

/**
 * Reads a date and time by a template, as leniently as PostgreSQL: without FX, a separator stands
 * for any separator or none, and spaces around fields are skipped.
 */
public final class DateScanner implements Zoned {
  final ZoneId zone;

  private final Lookup<DateTemplate> templates = new Lookup<>(DateTemplate::parse);
  private final ScannedDate found = new ScannedDate();
  private final Input in = new Input();
  private boolean exact;

  /** How many more characters have been skipped since the last field than the template has. */
  private int surplus;

  public DateScanner(CallSite site) {
    zone = site.zone();
  }

  ScannedDate scan(long text, Heap heap, long template, Heap templateHeap) {
    List<Item> items = templates.find(template, templateHeap).items();
    in.load(text, heap);
    found.clear();
    exact = false;
    surplus = 0;
    for (int i = 0; i < items.size() && in.hasMore(); i++) {
      if (items.get(i) instanceof Keyword keyword) {
        exact |= keyword.field() == DateField.FIXED_FORMAT;
        surplus += exact ? 0 : in.skipSpaces();
        found.reckonBy(keyword.field().reckoning);
        read(keyword, !keyword.pads() || keyword.isOrdinal() || !startsWithDigit(items, i + 1));
        surplus = exact ? 0 : in.skipSpaces();
      } else {
        surplus += i == 0 ? in.skipSpaces() : 0;
        skip((Literal) items.get(i));
      }
    }
    if (!found.resolve()) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error(
          "date/time field value out of range: \"" + in + '"');
    }
    return found;
  }

  private static boolean startsWithDigit(List<Item> items, int index) {
    if (index == items.size()) {
      return false;
    }
    return items.get(index) instanceof Keyword keyword
        ? keyword.digits() > 0
        : Ascii.isDigit(((Literal) items.get(index)).point());
  }

  private void skip(Literal literal) {
    boolean absent = literal.separates() ? !DateTemplate.separates(in.peek()) : surplus > 0;
    if (absent && !exact) {
      surplus--;
    } else {
      in.skip();
    }
  }

  /** Takes whether a number may have any length, since no other follows it directly. */
  private void read(Keyword keyword, boolean free) {
    switch (keyword.field()) {
      case FIXED_FORMAT -> {}
      case ZONE, OFFSET ->
          throw SqlState.FEATURE_NOT_SUPPORTED.error(
              "formatting field \"" + keyword.spelling() + "\" is only supported in to_char");
      case MERIDIEM, DOTTED_MERIDIEM -> {
        found.set(Slot.AFTERNOON, word(keyword), keyword);
        found.put(Slot.HALF_DAYS, 1);
      }
      case ERA, DOTTED_ERA -> found.set(Slot.BEFORE_CHRIST, word(keyword), keyword);
      case MONTH_NAME, SHORT_MONTH_NAME, ROMAN_MONTH ->
          found.set(Slot.MONTH, word(keyword) + 1, keyword);
      case WEEKDAY_NAME, SHORT_WEEKDAY_NAME -> {
        int weekday = word(keyword);
        found.set(Slot.WEEKDAY, weekday, keyword);
        found.put(Slot.WEEKDAY, weekday + 1);
      }
      case OFFSET_HOURS -> {
        boolean signed = in.peek() == '+' || in.peek() == '-' || in.peek() == ' ';
        boolean negative = signed ? in.take() == '-' : surplus > 0 && in.previous() == '-';
        found.put(Slot.OFFSET_SIGN, negative ? -1 : 1);
        found.set(Slot.OFFSET_HOURS, number(keyword, 2, free), keyword);
      }
      default -> {
        readNumber(keyword, free);
        if (keyword.isOrdinal() && keyword.field() != DateField.OFFSET_MINUTES) {
          in.skip();
          in.skip();
        }
      }
    }
  }

  private void readNumber(Keyword keyword, boolean free) {
    int start = in.position();
    long value =
        keyword.field() == DateField.YEAR_WITH_COMMA
            ? yearWithComma(keyword)
            : number(keyword, keyword.digits(), free);
    int length = in.position() - start;
    Slot slot = Slot.of(keyword.field());
    if (slot == null) {
      return;
    }
    found.set(slot, value, keyword);
    switch (keyword.field()) {
      case HOUR_OF_12 -> found.put(Slot.HALF_DAYS, 1);
      case MILLISECOND -> found.put(slot, value * Ascii.powerOfTen(Math.max(0, 3 - length)));
      case MICROSECOND, FRACTION -> {
        found.put(slot, value * Ascii.powerOfTen(Math.max(0, 6 - length)));
        if (keyword.field() == DateField.FRACTION) {
          found.put(Slot.PRECISION, keyword.digits());
        }
      }
      case OFFSET_MINUTES -> found.put(Slot.OFFSET_SIGN, found.get(Slot.OFFSET_SIGN) < 0 ? -1 : 1);
      case ISO_WEEKDAY -> found.put(slot, value >= 7 ? 1 : value + 1);
      case YEAR, ISO_YEAR, YEAR_WITH_COMMA -> {
        found.put(Slot.YEAR_DIGITS, keyword.digits());
        found.put(slot, keyword.digits() < 4 && length < 4 ? nearestTo2020(value) : value);
      }
      default -> {}
    }
  }

  private static long nearestTo2020(long year) {
    return year + (year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000);
  }

  private long yearWithComma(Keyword keyword) {
    long thousands = in.integer(Integer.MAX_VALUE);
    long rest = thousands != Input.NO_NUMBER && in.take() == ',' ? in.integer(3) : Input.NO_NUMBER;
    if (rest == Input.NO_NUMBER) {
      throw invalid(keyword, "Value must be a year with a comma.");
    }
    return thousands * 1000 + rest;
  }

  private long number(Keyword keyword, int digits, boolean free) {
    boolean hadSpaces = in.skipSpaces() > 0;
    int start = in.position();
    long value = in.integer(free ? Integer.MAX_VALUE : digits);
    if (value == Input.NO_NUMBER) {
      // Spaces in a field of fixed width stand for zero, if the text is long enough for it.
      if (hadSpaces && !free && in.remaining() >= digits) {
        return 0;
      }
      throw invalid(keyword, "Value must be an integer.");
    }
    if (!free && in.position() - start < digits) {
      throw invalid(keyword, "Field requires " + digits + " characters.")
          .hint("If your source string is not fixed-width, try using the \"FM\" modifier.");
    }
    if (value != (int) value) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error(
          "value for \"" + keyword.spelling() + "\" in source string is out of range");
    }
    return value;
  }

  /** The index of the longest of a keyword's words that comes next. */
  private int word(Keyword keyword) {
    List<String> words = keyword.words();
    int best = -1;
    for (int i = 0; i < words.size(); i++) {
      if (in.isAt(words.get(i)) && (best < 0 || words.get(i).length() > words.get(best).length())) {
        best = i;
      }
    }
    if (best < 0) {
      throw invalid(
          keyword, "The given value did not match any of the allowed values for this field.");
    }
    for (int i = 0; i < words.get(best).length(); i++) {
      in.skip();
    }
    return best;
  }

  private SeraiException invalid(Keyword keyword, String detail) {
    return SqlState.INVALID_DATETIME_FORMAT
        .error("invalid value \"" + in + "\" for \"" + keyword.spelling() + '"')
        .detail(detail);
  }
}
