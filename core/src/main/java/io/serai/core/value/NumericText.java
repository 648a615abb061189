package io.serai.core.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberInput;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics.Form;
import java.math.BigDecimal;

/** Exact decimals. A value keeps the scale that it was written with. */
final class NumericText extends TextFormat {
  private static final long MAX_EXPONENT = Integer.MAX_VALUE / 2;

  NumericText(Type type) {
    super(type);
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int digits = Ascii.skipSign(text, from, end);
    long unscaled = 0;
    int point = -1;
    int at = digits;
    for (int stop = Math.min(end, digits + Ascii.LONG_DIGITS); at < stop; at++) {
      if (Ascii.isDigit(text[at])) {
        unscaled = unscaled * 10 + (text[at] - '0');
      } else if (text[at] == '.' && point < 0 && at > digits) {
        point = at;
      } else {
        break;
      }
    }
    if (at < end || at == digits) {
      return readInFull(text, from, end, heap);
    }
    int scale = point < 0 ? 0 : end - point - 1;
    return Numerics.of(text[from] == '-' ? -unscaled : unscaled, scale, heap);
  }

  private long readInFull(byte[] text, int from, int end, Heap heap) {
    int start = Ascii.skipSpaces(text, from, end);
    int stop = Ascii.trimEnd(text, start, end);
    if (Ascii.is(text, start, stop, "nan")) {
      return Numerics.of(Form.NAN, heap);
    }
    if (isInfinity(text, start, stop)) {
      return Numerics.of(
          text[start] == '-' ? Form.NEGATIVE_INFINITY : Form.POSITIVE_INFINITY, heap);
    }
    if (!isDecimal(text, start, stop)) {
      throw invalid(text, from, end);
    }
    return Numerics.of(decimal(new String(text, start, stop - start, US_ASCII)), heap);
  }

  static boolean isInfinity(byte[] text, int from, int end) {
    int word = Ascii.skipSign(text, from, end);
    return Ascii.is(text, word, end, "infinity") || Ascii.is(text, word, end, "inf");
  }

  /** Whether the text is digits, with or without a sign, a point and an exponent. */
  static boolean isDecimal(byte[] text, int from, int end) {
    int whole = Ascii.skipSign(text, from, end);
    int at = Ascii.skipDigits(text, whole, end);
    int digits = at - whole;
    if (at < end && text[at] == '.') {
      at = Ascii.skipDigits(text, at + 1, end);
      digits = at - whole - 1;
    }
    if (at < end && (text[at] == 'e' || text[at] == 'E')) {
      int exponent = Ascii.skipSign(text, at + 1, end);
      at = Ascii.skipDigits(text, exponent, end);
      if (at == exponent) {
        return false;
      }
    }
    return digits > 0 && at == end;
  }

  /** Converts what {@link #isDecimal} accepts, refusing an overflow before any work on digits. */
  static BigDecimal decimal(String text) {
    int marker = Math.max(text.indexOf('e'), text.indexOf('E'));
    String mantissa = marker < 0 ? text : text.substring(0, marker);
    double exponent = marker < 0 ? 0 : Double.parseDouble(text.substring(marker + 1));
    int point = mantissa.indexOf('.');
    double scale = (point < 0 ? 0 : mantissa.length() - point - 1) - exponent;
    long precision = mantissa.chars().filter(Ascii::isDigit).dropWhile(c -> c == '0').count();
    if (Math.abs(exponent) >= MAX_EXPONENT) {
      throw Numerics.overflow();
    }
    Numerics.checkSize(precision == 0 ? 0 : precision - (long) scale, (long) scale);
    return NumberInput.parseBigDecimal(mantissa, true).scaleByPowerOfTen((int) exponent);
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    if (!Words.inHeap(word)) {
      Ascii.appendDecimal(out, Numerics.unscaled(word), Numerics.scale(word));
      return;
    }
    Ascii.append(
        out,
        switch (Numerics.form(word, heap)) {
          case FINITE -> Numerics.toBigDecimal(word, heap).toPlainString();
          case NAN -> "NaN";
          case POSITIVE_INFINITY -> "Infinity";
          case NEGATIVE_INFINITY -> "-Infinity";
        });
  }
}
