package io.serai.core.value;

import io.serai.core.column.Heap;

/** Reads and writes ASCII in place, so that formats need no strings. */
public final class Ascii {
  /** The most digits that always fit in a long. */
  static final int LONG_DIGITS = 18;

  private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
  }

  private Ascii() {}

  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }

  public static boolean isSpace(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
  }

  static int skipSpaces(byte[] text, int from, int end) {
    int at = from;
    while (at < end && isSpace(text[at])) {
      at++;
    }
    return at;
  }

  static int skipDigits(byte[] text, int from, int end) {
    int at = from;
    while (at < end && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  static int skipSign(byte[] text, int from, int end) {
    return from < end && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
  }

  /** Where the text ends without its trailing spaces. */
  static int trimEnd(byte[] text, int from, int end) {
    int at = end;
    while (at > from && isSpace(text[at - 1])) {
      at--;
    }
    return at;
  }

  /** Whether the text, in any case, is the given lower-case word. */
  static boolean is(byte[] text, int from, int end, String word) {
    return end - from == word.length() && abbreviates(text, from, end, word);
  }

  /** Whether the text, in any case, is a non-empty start of the given lower-case word. */
  static boolean abbreviates(byte[] text, int from, int end, String word) {
    if (from == end || end - from > word.length()) {
      return false;
    }
    for (int at = from; at < end; at++) {
      if (Character.toLowerCase((char) (text[at] & 0xFF)) != word.charAt(at - from)) {
        return false;
      }
    }
    return true;
  }

  static void append(Heap out, char character) {
    int at = out.allocate(1);
    out.bytes()[at] = (byte) character;
  }

  static void append(Heap out, String text) {
    int at = out.allocate(text.length());
    byte[] bytes = out.bytes();
    for (int i = 0; i < text.length(); i++) {
      bytes[at + i] = (byte) text.charAt(i);
    }
  }

  static void appendInteger(Heap out, long value) {
    if (value < 0) {
      append(out, '-');
    }
    appendMagnitude(out, value, 1);
  }

  /** Appends {@code unscaled / 10^scale}, with {@code scale} digits after the point. */
  static void appendDecimal(Heap out, long unscaled, int scale) {
    if (unscaled < 0) {
      append(out, '-');
    }
    appendMagnitude(out, unscaled, scale + 1);
    if (scale > 0) {
      int point = out.allocate(1) - scale;
      System.arraycopy(out.bytes(), point, out.bytes(), point + 1, scale);
      out.bytes()[point] = '.';
    }
  }

  /** Appends a number without its sign, with zeros in front to fill the width. */
  public static void appendMagnitude(Heap out, long value, int width) {
    if (width == 2 && value >= 0 && value < 100) {
      int at = out.allocate(2);
      setPair(out.bytes(), at, (int) value);
      return;
    }
    int start = out.allocate(Math.max(digitCount(value), width));
    byte[] bytes = out.bytes();
    // Negative, because the least long has no positive twin.
    long rest = -Math.abs(value);
    int end = out.size();
    while (end - start >= 2) {
      long hundreds = rest / 100;
      end -= 2;
      setPair(bytes, end, (int) (hundreds * 100 - rest));
      rest = hundreds;
    }
    if (end > start) {
      bytes[start] = (byte) ('0' - rest);
    }
  }

  private static void setPair(byte[] bytes, int at, int belowHundred) {
    int tens = belowHundred / 10;
    bytes[at] = (byte) ('0' + tens);
    bytes[at + 1] = (byte) ('0' + belowHundred - 10 * tens);
  }

  static int digitCount(long value) {
    if (value == Long.MIN_VALUE) {
      return LONG_DIGITS + 1;
    }
    long magnitude = Math.abs(value) | 1;
    // 1233 / 4096 is about the logarithm of 2, so this is the count or one less.
    int digits = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
    return magnitude >= POWERS_OF_TEN[digits] ? digits + 1 : digits;
  }

  /** A number's eight hexadecimal digits in lower case, with the lowest in the lowest byte. */
  public static long hexDigitsOf(int number) {
    long nibbles = Integer.toUnsignedLong(number);
    nibbles = (nibbles | nibbles << 16) & 0x0000FFFF0000FFFFL;
    nibbles = (nibbles | nibbles << 8) & 0x00FF00FF00FF00FFL;
    return hexDigitsFor((nibbles | nibbles << 4) & 0x0F0F0F0F0F0F0F0FL);
  }

  /** Turns eight bytes below 16 into their digits at once. */
  public static long hexDigitsFor(long nibbles) {
    long eachByte = 0x0101010101010101L;
    long letters = (nibbles + 6 * eachByte) >>> 4 & eachByte;
    return nibbles + '0' * eachByte + ('a' - '9' - 1) * letters;
  }

  static void appendHex(Heap out, byte value) {
    append(out, Character.forDigit(value >> 4 & 0xF, 16));
    append(out, Character.forDigit(value & 0xF, 16));
  }
}
