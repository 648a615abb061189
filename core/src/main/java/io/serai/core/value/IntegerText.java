package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;

/** The three integer types, in decimal. */
final class IntegerText extends TextFormat {
  private final long least;

  IntegerText(Type type) {
    super(type);
    this.least =
        switch (type.kind()) {
          case SMALLINT -> Short.MIN_VALUE;
          case INTEGER -> Integer.MIN_VALUE;
          default -> Long.MIN_VALUE;
        };
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int sign = Ascii.skipSpaces(text, from, end);
    int digits = Ascii.skipSign(text, sign, end);
    long negated = 0;
    int at = digits;
    for (; at < end && Ascii.isDigit(text[at]); at++) {
      int digit = text[at] - '0';
      if (negated < Long.MIN_VALUE / 10 || negated * 10 < least + digit) {
        throw outOfRange(text, from, end);
      }
      negated = negated * 10 - digit;
    }
    if (at == digits || Ascii.skipSpaces(text, at, end) < end) {
      throw invalid(text, from, end);
    }
    if (text[sign] == '-') {
      return negated;
    }
    if (negated == least) {
      throw outOfRange(text, from, end);
    }
    return -negated;
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    Ascii.appendInteger(out, word);
  }

  private SeraiException outOfRange(byte[] text, int from, int end) {
    return SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
        "value " + quote(text, from, end) + " is out of range for type " + type);
  }
}
