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

  FloatText(Type type) {
    super(type);
    this.single = type.kind() == Kind.REAL;
  }

  @Override
  long read(byte[] text, int from, int end, Heap heap) {
    int start = Ascii.skipSpaces(text, from, end);
    int stop = Ascii.trimEnd(text, start, end);
    double value;
    if (NumericText.isDecimal(text, start, stop)) {
      value = finite(new String(text, start, stop - start, US_ASCII));
    } else if (NumericText.isInfinity(text, start, stop)) {
      value = text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    } else if (Ascii.is(text, Ascii.skipSign(text, start, stop), stop, "nan")) {
      value = Double.NaN;
    } else {
      throw invalid(text, from, end);
    }
    return Double.doubleToLongBits(value);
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
    BigDecimal digits = shortest(Math.abs(value)).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= LEAST_PLAIN_EXPONENT && exponent < (single ? 6 : 15)) {
      Ascii.append(out, digits.toPlainString());
    } else {
      Ascii.append(out, digits.scaleByPowerOfTen(-exponent).toPlainString());
      Ascii.append(out, exponent < 0 ? "e-" : "e+");
      Ascii.appendMagnitude(out, exponent, 2);
    }
  }

  /**
   * Schubfach's digits are PostgreSQL's but in two cases: it gives a subnormal at least two, and it
   * may give the midpoint between two floats, which is short only if they are over 1 apart.
   */
  private BigDecimal shortest(double value) {
    BigDecimal digits =
        new BigDecimal(
            single
                ? NumberOutput.toString((float) value, true)
                : NumberOutput.toString(value, true));
    double gapAbove = single ? Math.ulp((float) value) : Math.ulp(value);
    if (value == 0 || (gapAbove <= 1 && value >= (single ? Float.MIN_NORMAL : Double.MIN_NORMAL))) {
      return digits;
    }
    double below = single ? Math.nextDown((float) value) : Math.nextDown(value);
    BigDecimal exact = new BigDecimal(value);
    BigDecimal low = exact.add(new BigDecimal(below)).multiply(HALF);
    BigDecimal high = exact.add(new BigDecimal(gapAbove).multiply(HALF));
    for (int count = Math.max(1, digits.stripTrailingZeros().precision() - 1); ; count++) {
      for (RoundingMode mode : NEAREST_FIRST) {
        BigDecimal candidate = exact.round(new MathContext(count, mode));
        if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
          return candidate;
        }
      }
    }
  }
}
