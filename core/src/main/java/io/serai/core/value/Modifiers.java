package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.core.value.Numerics.Form;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/** Fits a value to its type's precision, scale or length. */
public final class Modifiers {
  private static final int MICROSECOND_DIGITS = 6;

  private Modifiers() {}

  /**
   * The fitted value, readable through {@code out}, which may be {@code heap} itself.
   *
   * @param explicit whether this is a cast, which cuts long text where an assignment refuses it
   */
  public static long apply(Type type, long word, Heap heap, Heap out, boolean explicit) {
    if (type.precision() == Type.UNLIMITED) {
      return unchanged(type, word, heap, out);
    }
    return switch (type.kind()) {
      case NUMERIC -> fitNumeric(type, word, heap, out);
      case CHAR, VARCHAR -> fitText(type, word, heap, out, explicit);
      case TIME, TIMESTAMP, TIMESTAMPTZ -> roundMicros(type, word);
      case INTERVAL ->
          Intervals.of(
              Intervals.months(word, heap),
              Intervals.days(word, heap),
              roundMicros(type, Intervals.micros(word, heap)),
              out);
      default -> unchanged(type, word, heap, out);
    };
  }

  private static long unchanged(Type type, long word, Heap heap, Heap out) {
    return heap != out && type.kind().isVariableWidth() ? Words.copy(word, heap, out) : word;
  }

  private static long fitNumeric(Type type, long word, Heap heap, Heap out) {
    int scale = type.scale();
    if (!Words.inHeap(word) && scale >= 0) {
      long unscaled = Numerics.unscaled(word);
      int dropped = Numerics.scale(word) - scale;
      if (dropped >= 0 && dropped <= Ascii.LONG_DIGITS) {
        return checked(type, dropped == 0 ? unscaled : dropDigits(unscaled, dropped), out);
      }
      if (dropped < 0
          && -dropped <= Ascii.LONG_DIGITS
          && Math.abs(unscaled) < Ascii.powerOfTen(Ascii.LONG_DIGITS + dropped)) {
        return checked(type, unscaled * Ascii.powerOfTen(-dropped), out);
      }
    }
    Form form = Numerics.form(word, heap);
    if (form == Form.NAN) {
      return unchanged(type, word, heap, out);
    }
    if (form != Form.FINITE) {
      throw fieldOverflow(type, "cannot hold an infinite value");
    }
    BigDecimal rounded = Numerics.toBigDecimal(word, heap).setScale(scale, RoundingMode.HALF_UP);
    if (rounded.precision() > type.precision()) {
      throw tooLarge(type);
    }
    return Numerics.of(rounded, out);
  }

  private static long checked(Type type, long unscaled, Heap out) {
    if (type.precision() <= Ascii.LONG_DIGITS
        && Math.abs(unscaled) >= Ascii.powerOfTen(type.precision())) {
      throw tooLarge(type);
    }
    return Numerics.of(unscaled, type.scale(), out);
  }

  private static SeraiException tooLarge(Type type) {
    int digits = type.precision() - type.scale();
    return fieldOverflow(
        type, "must round to an absolute value less than " + (digits == 0 ? "1" : "10^" + digits));
  }

  private static SeraiException fieldOverflow(Type type, String rule) {
    return SqlState.NUMERIC_VALUE_OUT_OF_RANGE
        .error("numeric field overflow")
        .detail(
            "A field with precision %s, scale %s %s."
                .formatted(type.precision(), type.scale(), rule));
  }

  private static long fitText(Type type, long word, Heap heap, Heap out, boolean explicit) {
    int length = Words.length(word);
    boolean padded = type.kind() == Kind.CHAR;
    if (!padded && length <= type.precision()) {
      return unchanged(type, word, heap, out);
    }
    int kept = 0;
    int characters = 0;
    for (; kept < length && characters < type.precision(); characters++) {
      kept += Texts.width(Words.byteAt(word, heap, kept));
    }
    if (kept < length && !explicit && Ordering.unpaddedLength(word, heap) > kept) {
      throw SqlState.STRING_DATA_RIGHT_TRUNCATION.error("value too long for type " + type);
    }
    int padding = padded ? type.precision() - characters : 0;
    if (kept == length && padding == 0) {
      return unchanged(type, word, heap, out);
    }
    int offset = out.size();
    Words.append(word, heap, out);
    out.truncate(offset + kept);
    int spaces = out.allocate(padding);
    Arrays.fill(out.bytes(), spaces, spaces + padding, (byte) ' ');
    return Words.finish(out, offset);
  }

  private static long roundMicros(Type type, long micros) {
    int dropped = MICROSECOND_DIGITS - type.precision();
    if (dropped <= 0 || (type.kind() != Kind.INTERVAL && !Dates.isFinite(micros))) {
      return micros;
    }
    try {
      return Math.multiplyExact(dropDigits(micros, dropped), Ascii.powerOfTen(dropped));
    } catch (ArithmeticException e) {
      throw SqlState.DATETIME_FIELD_OVERFLOW.error("interval out of range");
    }
  }

  /** Divides by a power of ten, rounding halves away from zero. */
  private static long dropDigits(long value, int digits) {
    long divisor = Ascii.powerOfTen(digits);
    return value / divisor + 2 * (value % divisor) / divisor;
  }
}
