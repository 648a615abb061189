package io.serai.sql.function.format;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics;
import io.serai.core.value.TextFormat;
import io.serai.sql.function.Lookup;
import io.serai.sql.function.format.NumberTemplate.Symbol;
import io.serai.sql.function.number.NumericRounding;
import io.serai.sql.function.text.Slices;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Rounds a number as a template asks, and has it laid out. */
public final class NumberPrinter {
  private static final int ROMAN_WIDTH = 15;
  private static final int EXPONENT_WIDTH = " .e+00".length();
  private static final int REAL_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;
  private static final TextFormat PLAIN = TextFormat.of(Type.NUMERIC, ZoneOffset.UTC);

  final Lookup<NumberTemplate> templates = new Lookup<>(NumberTemplate::new);

  private final NumberLayout layout = new NumberLayout();
  private final Heap room = new Heap();
  private final Heap digits = new Heap();

  long printInteger(long value, NumberTemplate template, Heap out) {
    room.truncate(0);
    return print(Numerics.of(value, 0, room), room, template, out);
  }

  long printNumeric(long value, Heap heap, NumberTemplate template, Heap out) {
    room.truncate(0);
    return print(value, heap, template, out);
  }

  long printFloat(double value, boolean isReal, NumberTemplate template, Heap out) {
    if (template.has(Symbol.ROMAN)) {
      return roman(Math.rint(value), template, out);
    }
    boolean negative = Math.copySign(1, value) < 0 && !Double.isNaN(value);
    if (template.has(Symbol.EXPONENT)) {
      BigDecimal exact = Double.isFinite(value) ? new BigDecimal(value) : null;
      return scientific(exact, negative, RoundingMode.HALF_EVEN, template, out);
    }
    double factor = StrictMath.pow(10, template.shift);
    double shifted = Math.abs(isReal ? (float) value * (float) factor : value * factor);
    String text = Double.toString(shifted);
    int significant = isReal ? REAL_DIGITS : DOUBLE_DIGITS;
    int scale = Math.min(template.fraction, Math.max(0, significant - text.length()));
    if (Double.isFinite(shifted)) {
      BigDecimal exact = new BigDecimal(shifted);
      int whole = exact.setScale(0, RoundingMode.HALF_EVEN).precision();
      scale = Math.min(template.fraction, Math.max(0, significant - whole));
      text = exact.setScale(scale, RoundingMode.HALF_EVEN).toPlainString();
    }
    digits.truncate(0);
    Slices.append(negative ? "-" + text : text, digits);
    return layout.print(digits, scale, template, out);
  }

  private long print(long value, Heap heap, NumberTemplate template, Heap out) {
    boolean finite = Numerics.form(value, heap) == Numerics.Form.FINITE;
    if (template.has(Symbol.ROMAN)) {
      long rounded = NumericRounding.round(value, heap, room);
      return roman(finite ? Numerics.toBigDecimal(rounded, room).doubleValue() : 0, template, out);
    }
    if (template.has(Symbol.EXPONENT)) {
      BigDecimal exact = finite ? Numerics.toBigDecimal(value, heap) : null;
      return scientific(
          exact, exact != null && exact.signum() < 0, RoundingMode.HALF_UP, template, out);
    }
    long shifted =
        finite && template.shift > 0
            ? Numerics.of(Numerics.toBigDecimal(value, heap).movePointRight(template.shift), room)
            : Words.copy(value, heap, room);
    digits.truncate(0);
    PLAIN.print(NumericRounding.roundTo(shifted, room, template.fraction, room), room, digits);
    return layout.print(digits, template.fraction, template, out);
  }

  private static long roman(double number, NumberTemplate template, Heap out) {
    String numeral =
        number >= 1 && number <= Numerals.MAX_ROMAN
            ? Numerals.roman((int) number)
            : "#".repeat(ROMAN_WIDTH);
    String padding = template.has(Symbol.NO_PADDING) ? "" : " ";
    StringBuilder text = new StringBuilder();
    for (NumberTemplate.Item item : template.items) {
      switch (item.symbol()) {
        case TEXT -> text.append(item.text());
        case ROMAN ->
            text.append(padding.repeat(ROMAN_WIDTH - numeral.length()))
                .append(item.isLowerCase() ? numeral.toLowerCase(Locale.ROOT) : numeral);
        case COMMA, MINUS, PLUS -> text.append(padding);
        case CURRENCY -> text.append(' ');
        default -> {}
      }
    }
    return Words.of(text.toString(), out);
  }

  /** Takes null for a value that is not finite. */
  private static long scientific(
      @Nullable BigDecimal value,
      boolean negative,
      RoundingMode mode,
      NumberTemplate template,
      Heap out) {
    if (value == null) {
      int rest = template.fraction + EXPONENT_WIDTH - 2;
      return Words.of(" " + "#".repeat(template.whole) + "." + "#".repeat(rest), out);
    }
    // A float is rounded first, but a numeric keeps its exponent and may come to 10.
    BigDecimal number =
        mode == RoundingMode.HALF_UP
            ? value
            : value.round(new MathContext(template.fraction + 1, mode));
    int exponent = number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
    BigDecimal mantissa = number.abs().movePointLeft(exponent).setScale(template.fraction, mode);
    return Words.of(
        String.format(
            Locale.ROOT, "%s%se%+03d", negative ? "-" : " ", mantissa.toPlainString(), exponent),
        out);
  }
}
