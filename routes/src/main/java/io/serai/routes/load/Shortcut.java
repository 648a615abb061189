package io.serai.routes.load;

import com.google.common.math.LongMath;
import io.serai.core.column.Column;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Dates;
import io.serai.core.value.Numerics;

/**
 * Reads the commonest cells of one column in one step: plain numbers, ISO dates, true and false,
 * and ASCII text. It gives what {@link Cell} and {@link CellWriter} would, and leaves all else to
 * them.
 */
final class Shortcut {
  /** The cell is left alone. */
  static final int NONE = -1;

  private static final int MAX_DIGITS = 16;
  private static final int DATE_LENGTH = "2024-01-31".length();
  private static final int TIMESTAMP_LENGTH = "2024-01-31 10:15:00".length();

  private static final int EMPTY = Tally.mark(Shape.EMPTY, Spelling.PLAIN, false);
  private static final int BIT = Tally.mark(Shape.BIT, Spelling.PLAIN, false);
  private static final int INTEGER = Tally.mark(Shape.INTEGER, Spelling.PLAIN, false);
  private static final int BIGINT = Tally.mark(Shape.BIGINT, Spelling.PLAIN, false);
  private static final int DECIMAL = Tally.mark(Shape.DECIMAL, Spelling.POINT, false);
  private static final int DATE = Tally.mark(Shape.DATE, Spelling.PLAIN, false);
  private static final int TIMESTAMP = Tally.mark(Shape.TIMESTAMP, Spelling.PLAIN, false);
  private static final int TRUTH = Tally.mark(Shape.TRUTH, Spelling.PLAIN, false);
  private static final int TEXT = Tally.mark(Shape.TEXT, Spelling.PLAIN, false);

  private final Type type;
  private final Way way;
  private final boolean takesPoint;
  private final boolean mayBeDate;
  private final int maxLength;

  private enum Way {
    NONE,
    NUMBER,
    MOMENT,
    TRUTH,
    TEXT,
    /** Text in a column that may yet turn out to hold something else. */
    WORDS
  }

  Shortcut(Reading reading, Field field, Settings settings) {
    this.type = reading.type();
    this.takesPoint = type.kind() == Kind.NUMERIC && reading.spelling() != Spelling.COMMA;
    this.mayBeDate = field.mayBeDate;
    this.maxLength = type.precision() == Type.UNLIMITED ? Integer.MAX_VALUE : type.precision();
    boolean isPlain =
        !reading.undecided()
            && settings.nulls().isEmpty()
            && (settings.patterns().isEmpty() || !mayBeDate);
    this.way =
        switch (isPlain ? type.kind() : Kind.RECORD) {
          case INTEGER, BIGINT, NUMERIC -> Way.NUMBER;
          case DATE, TIMESTAMP -> Way.MOMENT;
          case BOOLEAN -> Way.TRUTH;
          case TEXT, VARCHAR -> field.scans ? Way.WORDS : Way.TEXT;
          default -> Way.NONE;
        };
  }

  /** Appends a spelt cell, and gives its {@linkplain Tally#mark mark}. */
  int append(char[] text, int from, int length, Column column) {
    if (length == 0) {
      column.appendNull();
      return EMPTY;
    }
    if (way == Way.NUMBER) {
      return number(text, from, from + length, column);
    }
    if (way == Way.TEXT || (way == Way.WORDS && isWords(text, from, length))) {
      return text(text, from, length, column);
    }
    if (way == Way.TRUTH) {
      return truth(text, from, from + length, column);
    }
    return way == Way.MOMENT ? moment(text, from, length, column) : NONE;
  }

  private static int truth(char[] text, int from, int end, Column column) {
    boolean isTrue = Cell.spells(text, from, end, "true");
    if (!isTrue && !Cell.spells(text, from, end, "false")) {
      return NONE;
    }
    column.append(isTrue ? 1 : 0);
    return TRUTH;
  }

  private int number(char[] text, int from, int end, Column column) {
    int first = text[from] == '-' ? from + 1 : from;
    if (end - first > MAX_DIGITS) {
      return NONE;
    }
    long value = 0;
    int point = end;
    for (int at = first; at < end; at++) {
      char digit = (char) (text[at] - '0');
      if (digit <= 9) {
        value = value * 10 + digit;
      } else if (text[at] == '.' && point == end) {
        point = at;
      } else {
        return NONE;
      }
    }
    int whole = point - first;
    if (whole == 0 || (whole > 1 && text[first] == '0')) {
      return NONE;
    }
    value = first > from ? -value : value;
    if (point < end) {
      int scale = end - point - 1;
      boolean isClear = takesPoint && scale > 0 && (scale != 3 || whole > 3);
      return isClear && appendDecimal(value, scale, column) ? DECIMAL : NONE;
    }
    boolean isBig = value != (int) value;
    if ((mayBeDate && whole == 8) || (isBig && type.kind() == Kind.INTEGER)) {
      return NONE;
    }
    if (type.kind() != Kind.NUMERIC) {
      column.append(value);
    } else if (!appendDecimal(value, 0, column)) {
      return NONE;
    }
    return isBig ? BIGINT : value >>> 1 == 0 ? BIT : INTEGER;
  }

  /** False if the value would not fit as it is. */
  private boolean appendDecimal(long unscaled, int scale, Column column) {
    boolean fits =
        type.precision() == Type.UNLIMITED
            || (scale == type.scale()
                && (type.precision() >= MAX_DIGITS
                    || Math.abs(unscaled) < LongMath.pow(10, type.precision())));
    if (fits) {
      column.append(Numerics.inline(unscaled, scale));
    }
    return fits;
  }

  private int moment(char[] text, int from, int length, Column column) {
    boolean isDate = type.kind() == Kind.DATE;
    if (length != (isDate ? DATE_LENGTH : TIMESTAMP_LENGTH)
        || text[from + 4] != '-'
        || text[from + 7] != '-') {
      return NONE;
    }
    int century = pair(text, from);
    int rest = pair(text, from + 2);
    int year = century * 100 + rest;
    int month = pair(text, from + 5);
    int day = pair(text, from + 8);
    if (century <= 0 || rest < 0 || !Dates.exists(year, month, day)) {
      return NONE;
    }
    long days = Dates.days(year, month, day);
    if (isDate) {
      column.append(days);
      return DATE;
    }
    int hour = pair(text, from + 11);
    int minute = pair(text, from + 14);
    int second = pair(text, from + 17);
    boolean isClock =
        (text[from + 10] == ' ' || text[from + 10] == 'T')
            && text[from + 13] == ':'
            && text[from + 16] == ':';
    if (!isClock || (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
      return NONE;
    }
    long seconds = (hour * 60L + minute) * 60 + second;
    column.append(days * Dates.MICROS_PER_DAY + seconds * Dates.MICROS_PER_SECOND);
    return TIMESTAMP;
  }

  private int text(char[] text, int from, int length, Column column) {
    if (length > maxLength || text[from] <= ' ' || text[from + length - 1] <= ' ') {
      return NONE;
    }
    long word = CellWriter.ascii(text, from, length, column.heap());
    if (word == CellWriter.NOT_ASCII) {
      return NONE;
    }
    column.append(word);
    return TEXT;
  }

  /** No word for true, false or NULL, and with no digit. */
  private static boolean isWords(char[] text, int from, int length) {
    boolean isWords =
        text[from] >= 'A' && (length > Cell.MAX_WORD || !Cell.mayStartWord(text[from]));
    for (int at = from; isWords && at < from + length; at++) {
      isWords = !NumberScanner.isDigit(text[at]);
    }
    return isWords;
  }

  /** Two digits, or -1. */
  private static int pair(char[] text, int at) {
    char tens = (char) (text[at] - '0');
    char units = (char) (text[at + 1] - '0');
    return tens <= 9 && units <= 9 ? tens * 10 + units : -1;
  }
}
