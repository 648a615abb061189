package io.serai.sql.syntax;

import io.serai.core.error.SqlState;
import java.util.function.IntPredicate;

/** A cursor over the code points of a text, which are what PostgreSQL's positions count. */
final class Characters {
  static final int END = -1;

  private final int[] points;
  private int next;

  Characters(String text) {
    points = text.codePoints().toArray();
    for (int i = 0; i < points.length; i++) {
      if (points[i] == 0 || Character.getType(points[i]) == Character.SURROGATE) {
        throw SqlState.CHARACTER_NOT_IN_REPERTOIRE
            .error("invalid character for encoding \"UTF8\"")
            .at(i + 1);
      }
    }
  }

  /** Of the next character, counted from 1. */
  int position() {
    return next + 1;
  }

  void moveTo(int position) {
    next = position - 1;
  }

  int peek() {
    return peek(0);
  }

  int peek(int ahead) {
    return next + ahead < points.length ? points[next + ahead] : END;
  }

  int take() {
    return points[next++];
  }

  boolean at(String expected) {
    int ahead = 0;
    for (int i = 0; i < expected.length(); i = expected.offsetByCodePoints(i, 1)) {
      if (peek(ahead++) != expected.codePointAt(i)) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String expected) {
    boolean found = at(expected);
    if (found) {
      next += expected.codePointCount(0, expected.length());
    }
    return found;
  }

  void skipWhile(IntPredicate test) {
    while (peek() != END && test.test(peek())) {
      next++;
    }
  }

  /** Passes white space and comments that end with their line. */
  void skipBlanks() {
    skipWhile(Characters::isSpace);
    while (accept("--")) {
      skipWhile(c -> !isLineBreak(c));
      skipWhile(Characters::isSpace);
    }
  }

  /** What has been passed since a position. */
  String since(int start) {
    return between(start, position());
  }

  String between(int start, int end) {
    return new String(points, start - 1, end - start);
  }

  static boolean isLineBreak(int c) {
    return c == '\n' || c == '\r';
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean startsWord(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
  }

  private static boolean isSpace(int c) {
    return c == ' ' || c == '\t' || c == '\f' || isLineBreak(c);
  }
}
