package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.value.Ascii;
import io.serai.sql.function.text.CodePoints;

/** A place in a text that is being read by a template. Past its end, every byte is 0. */
final class Input {
  static final long NO_NUMBER = Long.MIN_VALUE;

  private static final long TOO_LARGE = 1L << 40;

  private long text;
  private Heap heap = new Heap();
  private int at;

  void load(long word, Heap from) {
    text = word;
    heap = from;
    at = 0;
  }

  int position() {
    return at;
  }

  int remaining() {
    return Words.length(text) - at;
  }

  boolean hasMore() {
    return remaining() > 0;
  }

  int peek() {
    return peek(0);
  }

  int peek(int ahead) {
    return ahead < remaining() ? Words.byteAt(text, heap, at + ahead) : 0;
  }

  int previous() {
    return peek(-1);
  }

  /** Returns the first byte of the character that it skips. */
  int take() {
    int first = peek();
    skip();
    return first;
  }

  void skip() {
    at = CodePoints.skip(text, heap, at, 1);
  }

  /** Returns how many there were. */
  int skipSpaces() {
    int from = at;
    while (Ascii.isSpace(peek())) {
      at++;
    }
    return at - from;
  }

  /** Whether a word comes next, in any case. */
  boolean isAt(String capitals) {
    for (int i = 0; i < capitals.length(); i++) {
      if (peek(i) <= 0 || Character.toUpperCase(peek(i)) != capitals.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Takes a sign and digits, of up to so many characters together; else {@link #NO_NUMBER}. */
  long integer(int most) {
    skipSpaces();
    int signs = peek() == '-' || peek() == '+' ? 1 : 0;
    int length = signs;
    long value = 0;
    for (; length < most && Ascii.isDigit(peek(length)); length++) {
      value = Math.min(TOO_LARGE, 10 * value + peek(length) - '0');
    }
    if (length == signs) {
      return NO_NUMBER;
    }
    boolean negative = peek() == '-';
    at += length;
    return negative ? -value : value;
  }

  @Override
  public String toString() {
    return Words.toString(text, heap);
  }
}
