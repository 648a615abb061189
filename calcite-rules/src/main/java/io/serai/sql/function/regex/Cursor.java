package io.serai.sql.function.regex;

import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;

/** A place in the text of a pattern. */
final class Cursor {
  static final int END = -1;

  private static final String CONTROL_LETTERS = "abBefnrtv";
  private static final String CONTROLS = "\007\b\\\033\f\n\r\t\013";

  private final String text;
  private int at;

  Cursor(String text) {
    this.text = text;
  }

  static SeraiException invalid(String cause) {
    return SqlState.INVALID_REGULAR_EXPRESSION.error("invalid regular expression: " + cause);
  }

  static SeraiException tooComplex() {
    return invalid("regular expression is too complex").hint("Divide it into several patterns.");
  }

  static boolean isDigit(int point) {
    return point >= '0' && point <= '9';
  }

  int position() {
    return at;
  }

  void moveTo(int position) {
    at = position;
  }

  int peek() {
    return at < text.length() ? text.codePointAt(at) : END;
  }

  int take() {
    int point = peek();
    at += point == END ? 0 : Character.charCount(point);
    return point;
  }

  boolean isAt(String expected) {
    return text.startsWith(expected, at);
  }

  boolean accept(String expected) {
    boolean found = isAt(expected);
    at += found ? expected.length() : 0;
    return found;
  }

  /** Takes the text up to a terminator, or else all of it, and leaves the terminator. */
  String takeUntil(String terminator) {
    int from = at;
    int found = text.indexOf(terminator, at);
    at = found < 0 ? text.length() : found;
    return text.substring(from, at);
  }

  /** Takes up to so many digits. A number too large for an int becomes the largest. */
  int number(int radix, int fewest, int most) {
    long value = 0;
    int from = at;
    while (at - from < most && peek() < 128 && Character.digit(peek(), radix) >= 0) {
      value = Math.min(Integer.MAX_VALUE, value * radix + Character.digit(take(), radix));
    }
    if (at - from < fewest) {
      throw badEscape();
    }
    return (int) value;
  }

  /** After a backslash: takes an escape that stands for one character. */
  int escapedCharacter() {
    if (isDigit(peek())) {
      int value = number(8, 1, 3);
      at -= value > 0xFF ? 1 : 0;
      return value > 0xFF ? value >> 3 : value;
    }
    int letter = take();
    int control = CONTROL_LETTERS.indexOf(letter);
    int point =
        switch (letter) {
          case 'c' -> peek() == END ? END : take() & 0x1F;
          case 'u' -> number(16, 4, 4);
          case 'U' -> number(16, 8, 8);
          case 'x' -> number(16, 1, 255);
          default ->
              control >= 0
                  ? CONTROLS.charAt(control)
                  : letter < 128 && Character.isLetter(letter) ? END : letter;
        };
    if (point == END || point == Integer.MAX_VALUE) {
      throw badEscape();
    }
    return point;
  }

  /** After a backslash: takes the number of a back reference, or takes nothing and gives 0. */
  int backReference(int groupsSoFar) {
    int from = at;
    int number = peek() == '0' ? 0 : number(10, 0, 255);
    if (at - from > 1 && number > groupsSoFar) {
      at = from;
      return 0;
    }
    return number;
  }

  static SeraiException badEscape() {
    return invalid("invalid escape \\ sequence");
  }
}
