package io.serai.core.value;

import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/**
 * Values of {@code numeric} as words. Each carries its own scale, as in PostgreSQL.
 *
 * <pre>
 * inline      unscaled value (56 bits, signed) | scale (7) | 0
 * in a heap   scale (8 bytes) | unscaled value (two's complement, highest byte first)
 * </pre>
 *
 * <p>A value that fits inline is always inline. NaN and the infinities lie in a heap, with a
 * negative scale and no digits.
 */
public final class Numerics {
  public static final int MAX_INLINE_SCALE = 127;

  public static final int MAX_SCALE = 16_383;
  public static final int MAX_INTEGER_DIGITS = 131_072;

  /** The classes of value, in their SQL order. */
  public enum Form {
    NEGATIVE_INFINITY(-1),
    FINITE(0),
    POSITIVE_INFINITY(-2),
    NAN(-3);

    private final int marker;

    Form(int marker) {
      this.marker = marker;
    }
  }

  private Numerics() {}

  public static boolean fitsInline(long unscaled) {
    return unscaled << 8 >> 8 == unscaled;
  }

  /** The word for a value that is known to fit. */
  public static long inline(long unscaled, int scale) {
    return unscaled << 8 | (long) scale << 1;
  }

  public static long unscaled(long inline) {
    return inline >> 8;
  }

  public static int scale(long inline) {
    return ((int) inline & 0xFF) >>> 1;
  }

  /** The word for {@code unscaled / 10^scale}, where the scale is not negative. */
  public static long of(long unscaled, int scale, Heap heap) {
    return fitsInline(unscaled) && scale <= MAX_INLINE_SCALE
        ? inline(unscaled, scale)
        : of(unscaled >> 63, unscaled, scale, heap);
  }

  /** As {@link #of(long, int, Heap)}, for an unscaled value of 128 bits. */
  public static long of(long high, long low, int scale, Heap heap) {
    long sign = high >> 63;
    int spare =
        high == sign
            ? Long.SIZE + Long.numberOfLeadingZeros(low ^ sign)
            : Long.numberOfLeadingZeros(high ^ sign);
    int digitBytes = (2 * Long.SIZE - spare) / Byte.SIZE + 1;
    if (digitBytes < Long.BYTES && scale <= MAX_INLINE_SCALE) {
      return inline(low, scale);
    }
    checkSize(0, scale);
    int offset = heap.allocate(Long.BYTES + digitBytes);
    byte[] bytes = heap.bytes();
    for (int i = 0; i < Long.BYTES; i++) {
      bytes[offset + Long.BYTES - 1 - i] = (byte) ((long) scale >> (Byte.SIZE * i));
    }
    for (int i = 0; i < digitBytes; i++) {
      bytes[heap.size() - 1 - i] =
          (byte) ((i < Long.BYTES ? low : high) >> (Byte.SIZE * (i % Long.BYTES)));
    }
    return Words.reference(offset, Long.BYTES + digitBytes);
  }

  public static long of(BigDecimal value, Heap heap) {
    long integerDigits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
    checkSize(integerDigits, value.scale());
    BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
    BigInteger unscaled = plain.unscaledValue();
    return unscaled.bitLength() < 56 && plain.scale() <= MAX_INLINE_SCALE
        ? inline(unscaled.longValue(), plain.scale())
        : wide(plain.scale(), unscaled.toByteArray(), heap);
  }

  /** The word for NaN or an infinity. */
  public static long of(Form special, Heap heap) {
    return wide(special.marker, new byte[0], heap);
  }

  public static Form form(long word, Heap heap) {
    if (!Words.inHeap(word) || Words.length(word) > Long.BYTES) {
      return Form.FINITE;
    }
    return switch (wideScale(word, heap)) {
      case -1 -> Form.NEGATIVE_INFINITY;
      case -2 -> Form.POSITIVE_INFINITY;
      default -> Form.NAN;
    };
  }

  /** A finite value. */
  public static BigDecimal toBigDecimal(long word, Heap heap) {
    if (!Words.inHeap(word)) {
      return BigDecimal.valueOf(unscaled(word), scale(word));
    }
    int digits = Words.offset(word) + Long.BYTES;
    return new BigDecimal(
        new BigInteger(heap.bytes(), digits, Words.length(word) - Long.BYTES),
        wideScale(word, heap));
  }

  /** Whether both are inline with one scale, so that they order as their words do. */
  public static boolean alike(long a, long b) {
    return (((a ^ b) & 0xFF) | (a & 1)) == 0;
  }

  public static int compare(long a, Heap heapA, long b, Heap heapB) {
    return alike(a, b) ? Long.compare(a, b) : compareUnalike(a, heapA, b, heapB);
  }

  static void checkSize(long integerDigits, long scale) {
    if (scale > MAX_SCALE || integerDigits > MAX_INTEGER_DIGITS) {
      throw overflow();
    }
  }

  public static SeraiException overflow() {
    return SqlState.NUMERIC_VALUE_OUT_OF_RANGE.error("value overflows numeric format");
  }

  private static int compareUnalike(long a, Heap heapA, long b, Heap heapB) {
    if (!Words.inHeap(a | b) && Math.abs(scale(a) - scale(b)) <= Ascii.LONG_DIGITS) {
      return scale(a) < scale(b) ? compareScaledUp(a, b) : -compareScaledUp(b, a);
    }
    Form formA = form(a, heapA);
    Form formB = form(b, heapB);
    return formA == Form.FINITE && formB == Form.FINITE
        ? toBigDecimal(a, heapA).compareTo(toBigDecimal(b, heapB))
        : formA.compareTo(formB);
  }

  /** Of two inline values, the first of which has the lower scale. */
  private static int compareScaledUp(long a, long b) {
    long factor = Ascii.powerOfTen(scale(b) - scale(a));
    long low = unscaled(a) * factor;
    return Math.multiplyHigh(unscaled(a), factor) == low >> 63
        ? Long.compare(low, unscaled(b))
        : Long.signum(a);
  }

  private static long wide(int scale, byte[] digits, Heap heap) {
    int length = Long.BYTES + digits.length;
    int offset = heap.allocate(length);
    ByteBuffer.wrap(heap.bytes(), offset, length).putLong(scale).put(digits);
    return Words.reference(offset, length);
  }

  private static int wideScale(long word, Heap heap) {
    return (int) ByteBuffer.wrap(heap.bytes()).getLong(Words.offset(word));
  }
}
