package io.serai.core.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.serai.core.column.Heap;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Floats, printed with the fewest digits that lie nearer to them than to any other float. */
final class FloatText extends TextFormat {
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final BigDecimal HALF = new BigDecimal("0.5");
  private static final List<RoundingMode> NEAREST_FIRST =
      List.of(RoundingMode.HALF_EVEN, RoundingMode.FLOOR, RoundingMode.CEILING);

  private final boolean single;

  /** The most decimal digits that always survive a trip through the type. */
  private final int safeDigits;

  FloatText(Type type) {
    super(type);
    this.single = type.kind() == Kind.REAL;
    this.safeDigits = single ? 6 : 15;
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int start = Ascii.skipSpaces(text, from, end);
    int stop = Ascii.trimEnd(text, start, end);
    double value;
    if (NumericText.isDecimal(text, start, stop)) {
      value = readDecimal(text, start, stop);
    } else if (NumericText.isInfinity(text, start, stop)) {
      value = text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    } else if (Ascii.is(text, Ascii.skipSign(text, start, stop), stop, "nan")) {
      value = Double.NaN;
    } else {
      throw invalid(text, from, end);
    }
    return Double.doubleToLongBits(value);
  }

  /** Reads a few digits with no exponent in place, and leaves the rest to the library. */
  private double readDecimal(byte[] text, int from, int end) {
    int whole = Ascii.skipSign(text, from, end);
    int point = Ascii.skipDigits(text, whole, end);
    int scale = Math.max(0, end - point - 1);
    boolean plain =
        point == end || (text[point] == '.' && Ascii.skipDigits(text, point + 1, end) == end);
    if (!plain || point - whole + scale > safeDigits) {
      return finite(new String(text, from, end - from, US_ASCII));
    }
    long digits = 0;
    for (int at = whole; at < end; at++) {
      digits = at == point ? digits : digits * 10 + (text[at] - '0');
    }
    return text[from] == '-' ? -quotient(digits, scale) : quotient(digits, scale);
  }

  private double finite(String text) {
    double value =
        single ? NumberInput.parseFloat(text, true) : NumberInput.parseDouble(text, true);
    if (Double.isInfinite(value) || (value == 0 && !isZero(text))) {
      throw SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error(
          '"' + text + "\" is out of range for type " + type);
    }
    return value;
  }

  private static boolean isZero(String text) {
    return text.chars().takeWhile(c -> c != 'e' && c != 'E').allMatch(c -> c <= '0');
  }

  @Override
  public void print(long word, Heap heap, Heap out) {
    double value = Double.longBitsToDouble(word);
    if (!Double.isFinite(value)) {
      Ascii.append(out, Double.toString(value));
      return;
    }
    if (word < 0) {
      Ascii.append(out, '-');
    }
    double magnitude = Math.abs(value);
    if (!printIfShort(magnitude, out)) {
      printInFull(magnitude, out);
    }
  }

  /** No two decimals of so few digits give the same float, so one that gives this is the answer. */
  private boolean printIfShort(double value, Heap out) {
    if (value == 0) {
      Ascii.append(out, '0');
      return true;
    }
    int scale = safeDigits - 1 - (int) Math.floor(Math.log10(value));
    if (scale < 0 || scale >= safeDigits - LEAST_PLAIN_EXPONENT) {
      return false;
    }
    long digits = Math.round(value * (double) Ascii.powerOfTen(scale));
    if (digits >= Ascii.powerOfTen(safeDigits) || quotient(digits, scale) != value) {
      return false;
    }
    printDecimal(digits, scale, out);
    return true;
  }

  /** Rounded correctly for up to {@link #safeDigits} digits, because both operands are exact. */
  private double quotient(long digits, int scale) {
    return single
        ? (float) digits / (float) Ascii.powerOfTen(scale)
        : (double) digits / (double) Ascii.powerOfTen(scale);
  }

  /**
   * Schubfach's digits are PostgreSQL's but in two cases: it gives a subnormal at least two, and it
   * may give the midpoint between two floats, which is short only if they are over 1 apart.
   */
  private void printInFull(double value, Heap out) {
    String text =
        single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
    double gapAbove = single ? Math.ulp((float) value) : Math.ulp(value);
    if (gapAbove > 1 || value < (single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
      BigDecimal digits = shortest(value, gapAbove, new BigDecimal(text));
      printDecimal(digits.unscaledValue().longValueExact(), digits.scale(), out);
      return;
    }
    int marker = text.indexOf('E');
    if (marker < 0 && value < Ascii.powerOfTen(safeDigits) && !text.endsWith(".0")) {
      // Here Java's notation is PostgreSQL's too.
      Ascii.append(out, text);
      return;
    }
    int end = marker < 0 ? text.length() : marker;
    int point = text.indexOf('.');
    long digits = 0;
    for (int at = 0; at < end; at++) {
      digits = at == point ? digits : digits * 10 + (text.charAt(at) - '0');
    }
    int exponent = marker < 0 ? 0 : Integer.parseInt(text, marker + 1, text.length(), 10);
    printDecimal(digits, end - point - 1 - exponent, out);
  }

  /** Prints {@code unscaled / 10^scale}, which is not zero. */
  private void printDecimal(long unscaled, int scale, Heap out) {
    int exponent = Ascii.digitCount(unscaled) - 1 - scale;
    long digits = unscaled;
    while (digits % 10 == 0) {
      digits /= 10;
    }
    int afterFirst = Ascii.digitCount(digits) - 1;
    if (exponent < LEAST_PLAIN_EXPONENT || exponent >= safeDigits) {
      Ascii.appendDecimal(out, digits, afterFirst);
      Ascii.append(out, exponent < 0 ? "e-" : "e+");
      Ascii.appendMagnitude(out, exponent, 2);
    } else if (exponent > afterFirst) {
      Ascii.appendInteger(out, digits * Ascii.powerOfTen(exponent - afterFirst));
    } else {
      Ascii.appendDecimal(out, digits, afterFirst - exponent);
    }
  }

  /** Searches, from just under the length of a guess, for digits strictly between the midpoints. */
  private BigDecimal shortest(double value, double gapAbove, BigDecimal guess) {
    double below = single ? Math.nextDown((float) value) : Math.nextDown(value);
    BigDecimal exact = new BigDecimal(value);
    BigDecimal low = exact.add(new BigDecimal(below)).multiply(HALF);
    BigDecimal high = exact.add(new BigDecimal(gapAbove).multiply(HALF));
    for (int count = Math.max(1, guess.stripTrailingZeros().precision() - 1); ; count++) {
      for (RoundingMode mode : NEAREST_FIRST) {
        BigDecimal candidate = exact.round(new MathContext(count, mode));
        if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
          return candidate;
        }
      }
    }
  }
}
