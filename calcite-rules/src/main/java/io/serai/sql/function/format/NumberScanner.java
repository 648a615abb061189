package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Ascii;
import io.serai.core.value.Modifiers;
import io.serai.core.value.Numerics;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.Lookup;
import io.serai.sql.function.format.NumberTemplate.Symbol;
import io.serai.sql.function.number.NumericArithmetic;
import io.serai.sql.function.number.NumericPowers;
import io.serai.sql.function.text.Slices;
import java.time.ZoneOffset;

/** Reads a number by a template. Each place takes one character, and keeps it if it is a digit. */
public final class NumberScanner {
  private static final TextFormat PLAIN = TextFormat.of(Type.NUMERIC, ZoneOffset.UTC);
  private static final int UNSIGNED = ' ';

  private final Lookup<NumberTemplate> templates = new Lookup<>(NumberTemplate::new);
  private final Input in = new Input();

  /** A sign, then the digits so far. */
  private final Heap number = new Heap();

  private int digits;
  private int scale;
  private boolean pastPoint;

  long scan(long text, Heap heap, long format, Heap formatHeap, Heap out) {
    NumberTemplate template = templates.find(format, formatHeap);
    if (template.has(Symbol.ROMAN) || template.has(Symbol.EXPONENT)) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error("\"RN\" and \"EEEE\" are not supported for input");
    }
    in.load(text, heap);
    number.truncate(0);
    Slices.append(UNSIGNED, number);
    digits = 0;
    scale = 0;
    pastPoint = false;
    for (int i = 0; i < template.items.size() && in.hasMore(); i++) {
      read(template.items.get(i), template);
    }
    long value =
        PLAIN.parse(number.bytes(), 0, number.size() - (pastPoint && scale == 0 ? 1 : 0), out);
    int places = template.whole + template.shift;
    if (digits - scale > places) {
      value = Modifiers.apply(Type.numeric(places + scale, scale), value, out, out, false);
    }
    if (template.shift == 0) {
      return value;
    }
    long factor =
        NumericPowers.power(
            Numerics.inline(10, 0), out, Numerics.inline(-template.shift, 0), out, out);
    return NumericArithmetic.multiply(value, out, factor, out, out);
  }

  private void read(NumberTemplate.Item item, NumberTemplate template) {
    switch (item.symbol()) {
      case DIGIT, ZERO, POINT -> {
        readPlace(item.symbol(), template);
        in.skip();
      }
      case COMMA -> {
        if (in.peek() == ',' && !template.has(Symbol.NO_PADDING)) {
          in.skip();
        }
      }
      case CURRENCY -> skipDecoration(1);
      case ORDINAL -> skipDecoration(template.has(Symbol.POINT) ? 0 : 2);
      case MINUS -> skipDecoration(acceptSign('-') ? 0 : 1);
      case PLUS -> skipDecoration(acceptSign('+') ? 0 : 1);
      case PLUS_OR_MINUS -> skipDecoration(acceptSign('-') || acceptSign('+') ? 0 : 1);
      case TEXT -> {
        for (int left = item.text().codePointCount(0, item.text().length()); left > 0; left--) {
          in.skip();
        }
      }
      default -> {}
    }
  }

  /** Stops on the last character that the place takes. */
  private void readPlace(Symbol symbol, NumberTemplate template) {
    if (in.peek() == ' ') {
      in.skip();
    }
    if (isUnsigned()
        && symbol != Symbol.POINT
        && digits == 0
        && !acceptSign('-')
        && !acceptSign('+')
        && template.has(Symbol.BRACKETS)
        && in.peek() == '<') {
      setSign('-');
      in.skip();
    }
    boolean isDigit = Ascii.isDigit(in.peek());
    boolean isPoint = in.peek() == '.' && template.has(Symbol.POINT) && !pastPoint;
    if (isDigit && pastPoint && scale == template.fraction) {
      return;
    }
    if (isDigit || isPoint) {
      Slices.append(in.peek(), number);
      digits += isDigit ? 1 : 0;
      scale += pastPoint ? 1 : 0;
      pastPoint |= isPoint;
    }
    if (isUnsigned() && digits > 0) {
      if (template.has(Symbol.SIGN) && (isDigit || isPoint) && isSign(in.peek(1))) {
        in.skip();
        setSign(in.peek());
      } else if (template.placesSign() && isSign(in.peek())) {
        setSign(in.peek());
      }
    }
  }

  private boolean acceptSign(char sign) {
    boolean found = in.peek() == sign;
    if (found) {
      setSign(in.take());
    }
    return found;
  }

  private void skipDecoration(int characters) {
    for (int left = characters; left > 0 && "0123456789.,+-".indexOf(in.peek()) < 0; left--) {
      in.skip();
    }
  }

  private static boolean isSign(int character) {
    return character == '-' || character == '+';
  }

  private boolean isUnsigned() {
    return number.bytes()[0] == UNSIGNED;
  }

  private void setSign(int sign) {
    number.bytes()[0] = (byte) sign;
  }
}
