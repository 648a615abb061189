package io.serai.core.value;

import com.fasterxml.jackson.core.io.NumberInput;
import io.serai.core.column.Heap;
import io.serai.core.column.Words;
import io.serai.core.type.Kind;
import io.serai.core.value.Numerics.Form;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * The binary form of {@code numeric}, in 16-bit fields: the number of digits, the power of the
 * first, the sign, the scale, then the digits. The base is 10,000, and no end digit is zero.
 */
final class NumericBinary {
  private static final int HEADER_FIELDS = 4;
  private static final int BASE = 10_000;
  private static final int DECIMALS_PER_DIGIT = 4;
  private static final int MAX_SCALE = 0x3FFF;

  private static final int POSITIVE = 0;
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xC000;
  private static final int POSITIVE_INFINITY = 0xD000;
  private static final int NEGATIVE_INFINITY = 0xF000;

  /** What PostgreSQL happens to send as an infinity's scale. */
  private static final int SCALE_OF_INFINITY = 32;

  private NumericBinary() {}

  static long read(byte[] bytes, int from, int length, Heap heap) {
    require(length >= 2 * HEADER_FIELDS && length == 2 * (HEADER_FIELDS + field(bytes, from, 0)));
    return switch (field(bytes, from, 2)) {
      case NAN -> Numerics.of(Form.NAN, heap);
      case POSITIVE_INFINITY -> Numerics.of(Form.POSITIVE_INFINITY, heap);
      case NEGATIVE_INFINITY -> Numerics.of(Form.NEGATIVE_INFINITY, heap);
      case POSITIVE -> Numerics.of(magnitude(bytes, from), heap);
      case NEGATIVE -> Numerics.of(magnitude(bytes, from).negate(), heap);
      default -> throw BinaryFormat.malformed(Kind.NUMERIC);
    };
  }

  private static BigDecimal magnitude(byte[] bytes, int from) {
    int count = field(bytes, from, 0);
    int firstPower = (short) field(bytes, from, 1);
    int scale = field(bytes, from, 3);
    require(scale <= MAX_SCALE);
    StringBuilder decimals = new StringBuilder("0");
    for (int i = 0; i < count; i++) {
      int digit = field(bytes, from, HEADER_FIELDS + i);
      require(digit < BASE);
      decimals.append(Integer.toString(BASE + digit), 1, 1 + DECIMALS_PER_DIGIT);
    }
    return NumberInput.parseBigDecimal(decimals.toString(), true)
        .scaleByPowerOfTen(DECIMALS_PER_DIGIT * (firstPower + 1 - count))
        .setScale(scale, RoundingMode.DOWN);
  }

  static void print(long word, Heap heap, Heap out) {
    switch (Numerics.form(word, heap)) {
      case NAN -> printHeader(0, 0, NAN, 0, out);
      case POSITIVE_INFINITY -> printHeader(0, 0, POSITIVE_INFINITY, SCALE_OF_INFINITY, out);
      case NEGATIVE_INFINITY -> printHeader(0, 0, NEGATIVE_INFINITY, SCALE_OF_INFINITY, out);
      case FINITE -> printFinite(word, heap, out);
    }
  }

  /** Spells the decimal digits at the end of {@code out}, regroups them, and moves those down. */
  private static void printFinite(long word, Heap heap, Heap out) {
    int start = out.size();
    int scale;
    int signum;
    if (Words.inHeap(word)) {
      BigDecimal value = Numerics.toBigDecimal(word, heap);
      scale = value.scale();
      signum = value.signum();
      Ascii.append(out, value.unscaledValue().abs().toString());
    } else {
      scale = Numerics.scale(word);
      signum = Long.signum(Numerics.unscaled(word));
      Ascii.appendMagnitude(out, Numerics.unscaled(word), 1);
    }
    int end = out.size();
    int point = end - scale;
    int last = end - 1;
    while (last >= start && out.bytes()[last] == '0') {
      last--;
    }
    int firstPower = signum == 0 ? 0 : Math.floorDiv(point - 1 - start, DECIMALS_PER_DIGIT);
    int lastPower = signum == 0 ? 1 : Math.floorDiv(point - 1 - last, DECIMALS_PER_DIGIT);
    printHeader(
        firstPower - lastPower + 1, firstPower, signum < 0 ? NEGATIVE : POSITIVE, scale, out);
    for (int power = firstPower; power >= lastPower; power--) {
      int digit = 0;
      int groupEnd = point - DECIMALS_PER_DIGIT * power;
      for (int at = groupEnd - DECIMALS_PER_DIGIT; at < groupEnd; at++) {
        digit = digit * 10 + (at >= start && at < end ? out.bytes()[at] - '0' : 0);
      }
      BinaryFormat.appendInteger(out, digit, 2);
    }
    int length = out.size() - end;
    System.arraycopy(out.bytes(), end, out.bytes(), start, length);
    out.truncate(start + length);
  }

  private static void printHeader(int count, int firstPower, int sign, int scale, Heap out) {
    BinaryFormat.appendInteger(out, count, 2);
    BinaryFormat.appendInteger(out, firstPower, 2);
    BinaryFormat.appendInteger(out, sign, 2);
    BinaryFormat.appendInteger(out, scale, 2);
  }

  private static int field(byte[] bytes, int from, int index) {
    return (int) BinaryFormat.readInteger(bytes, from + 2 * index, 2) & 0xFFFF;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw BinaryFormat.malformed(Kind.NUMERIC);
    }
  }
}
