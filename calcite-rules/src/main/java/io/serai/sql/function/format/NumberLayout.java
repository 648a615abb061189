package io.serai.sql.function.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SqlState;
import io.serai.core.value.Ascii;
import io.serai.sql.function.format.NumberTemplate.Symbol;
import io.serai.sql.function.text.CodePoints;
import io.serai.sql.function.text.Slices;

/** Puts the digits and the sign of a rounded number into the places of a template. */
final class NumberLayout {
  private static final int NONE = -1;

  private NumberTemplate template = new NumberTemplate("");
  private byte[] digits = {};
  private int start;
  private int end;
  private int next;
  private boolean negative;
  private boolean pads;
  private int scale;

  /** The places before the first digit. */
  private int blanks;

  /** Without padding: the last digit of the fraction that must be shown, or else the point. */
  private int lastShown;

  private int place;
  private int lastPlace;
  private boolean signIsDone;
  private boolean afterDigit;

  /** Takes the number as plain text, which it may overwrite. */
  long print(Heap number, int fractionDigits, NumberTemplate format, Heap out) {
    template = format;
    scale = fractionDigits;
    prepare(number);
    int offset = out.size();
    for (int i = 0; i < format.items.size(); i++) {
      if (!print(format.items.get(i), out)) {
        break;
      }
    }
    return Words.finish(out, offset);
  }

  private void prepare(Heap number) {
    int whole = template.whole + template.shift;
    negative = number.bytes()[0] == '-';
    start = negative ? 1 : 0;
    int point = start;
    while (point < number.size() && number.bytes()[point] != '.') {
      point++;
    }
    blanks = Math.max(0, whole - (point - start));
    if (point - start > whole) {
      number.truncate(start);
      point = start + whole;
      for (int i = 0; i <= whole + scale; i++) {
        Slices.append(i == whole ? '.' : '#', number);
      }
    }
    digits = number.bytes();
    end = number.size();
    next = start;
    pads = !template.has(Symbol.NO_PADDING);
    lastShown = pads || !template.has(Symbol.POINT) || point == end ? NONE : lastShown();
    signIsDone =
        template.placesSign()
            ? template.placesMinus()
            : !negative && !pads && !template.has(Symbol.SIGN);
    place = 0;
    lastPlace =
        whole
            + scale
            - 2
            + (blanks > 0 || !signIsDone ? 1 : 0)
            + (template.has(Symbol.POINT) ? 1 : 0);
    afterDigit = false;
  }

  private int lastShown() {
    int last = end - 1;
    while (digits[last] == '0') {
      last--;
    }
    return template.zerosEnd > blanks
        ? Math.max(last, Math.min(end - 1, start + template.zerosEnd - blanks))
        : last;
  }

  /** Returns false if the number has run out, which ends the text. */
  private boolean print(NumberTemplate.Item item, Heap out) {
    switch (item.symbol()) {
      case DIGIT, ZERO, POINT -> {
        return printPlace(item.symbol(), out);
      }
      case COMMA -> printOrPad(afterDigit, ',', out);
      case MINUS -> printOrPad(negative, '-', out);
      case PLUS -> printOrPad(!negative, '+', out);
      case PLUS_OR_MINUS -> Slices.append(sign(), out);
      case CURRENCY -> Slices.append(' ', out);
      case ORDINAL -> printOrdinal(item.isLowerCase(), out);
      case TEXT -> {
        for (int i = 0; i < item.text().length(); i = item.text().offsetByCodePoints(i, 1)) {
          CodePoints.append(item.text().codePointAt(i), out);
        }
      }
      default -> {}
    }
    return true;
  }

  private boolean printPlace(Symbol symbol, Heap out) {
    // A lone zero before the point is left out, unless nothing else would be shown.
    boolean isLoneZero =
        !template.hasLeadingZeros() && next == start && digits[start] == '0' && scale > 0;
    boolean showsNoFraction = lastShown != NONE && digits[lastShown] == '.';
    if (!signIsDone
        && (place >= blanks || place == template.firstZero)
        && (!isLoneZero || showsNoFraction)) {
      printLeadingSign(out);
    }
    afterDigit = false;
    if (place < blanks) {
      afterDigit = place >= template.firstZero;
      printOrPad(afterDigit, '0', out);
    } else if (next < end && digits[next] == '.') {
      Slices.append(digits[next++], out);
    } else if (lastShown != NONE && next > lastShown && symbol != Symbol.ZERO) {
      next = Math.min(end, next + 1);
    } else if (isLoneZero) {
      printOrPad(showsNoFraction, digits[next++], out);
    } else if (next == end) {
      return false;
    } else {
      Slices.append(digits[next++], out);
      afterDigit = true;
    }
    if (place++ == lastPlace && next != lastShown) {
      printTrailingSign(out);
    }
    return true;
  }

  private void printLeadingSign(Heap out) {
    signIsDone = !template.has(Symbol.SIGN) || !signTrails();
    if (!template.has(Symbol.SIGN)) {
      printOrPad(negative, template.has(Symbol.BRACKETS) ? '<' : '-', out);
    } else if (signIsDone) {
      Slices.append(sign(), out);
    }
  }

  private void printTrailingSign(Heap out) {
    if (signIsDone && template.has(Symbol.BRACKETS)) {
      printOrPad(negative, '>', out);
    } else if (template.has(Symbol.SIGN) && signTrails()) {
      Slices.append(sign(), out);
    }
  }

  private boolean signTrails() {
    return template.placesBeforeSign < 0
        || template.placesBeforeSign == template.whole + template.shift;
  }

  private void printOrdinal(boolean lowerCase, Heap out) {
    if (!negative && !template.has(Symbol.POINT) && digits[start] != '#') {
      if (!Ascii.isDigit(digits[end - 1])) {
        throw SqlState.INVALID_TEXT_REPRESENTATION.error(
            '"' + new String(digits, start, end - start, UTF_8) + "\" is not a number");
      }
      int tens = end - start > 1 ? digits[end - 2] - '0' : 0;
      Numerals.appendOrdinal(10L * tens + digits[end - 1] - '0', lowerCase, out);
    }
  }

  private void printOrPad(boolean shown, int character, Heap out) {
    if (shown || pads) {
      Slices.append(shown ? character : ' ', out);
    }
  }

  private char sign() {
    return negative ? '-' : '+';
  }
}
