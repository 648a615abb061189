package io.serai.storage.encoding;

import io.serai.core.value.Ascii;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Packs lower-case hexadecimal text, such as hash keys, to four bits a digit, eight digits at a
 * time. LZ4 gains nothing on it, and unlike LZ4's pages this can be read from any digit on.
 */
final class HexDigits {
  private static final int STRIDE_BYTES = 4096;
  private static final long EACH_BYTE = 0x0101010101010101L;

  private HexDigits() {}

  /** With the padding that lets a reader take a whole word from anywhere. */
  static int packedBytes(int digits) {
    return (digits + Long.BYTES - 1) / Long.BYTES * Integer.BYTES + Long.BYTES;
  }

  /** Appends some text packed. False, with anything appended, if it is not all digits. */
  static boolean pack(byte[] text, int from, int to, Output out) {
    int wholeWordsEnd = to - (to - from) % Long.BYTES;
    for (int at = from; at < wholeWordsEnd; ) {
      // Most text is no such thing, which its first word shows.
      int end = Math.min(wholeWordsEnd, at + (at == from ? Long.BYTES : STRIDE_BYTES));
      if (!packWords(text, at, end, out)) {
        return false;
      }
      at = end;
    }
    if (wholeWordsEnd < to) {
      byte[] last = Arrays.copyOfRange(text, wholeWordsEnd, wholeWordsEnd + Long.BYTES);
      Arrays.fill(last, to - wholeWordsEnd, Long.BYTES, (byte) '0');
      if (!packWords(last, 0, Long.BYTES, out)) {
        return false;
      }
    }
    out.putLong(0);
    return true;
  }

  static void unpack(ByteBuffer packed, int from, int length, byte[] target, int at) {
    int done = 0;
    for (; length - done >= Long.BYTES; done += Long.BYTES) {
      Output.LONGS.set(target, at + done, eightFrom(packed, from + done));
    }
    for (long rest = eightFrom(packed, from + done); done < length; rest >>>= Byte.SIZE) {
      target[at + done++] = (byte) rest;
    }
  }

  private static long eightFrom(ByteBuffer packed, int digit) {
    return Ascii.hexDigitsOf((int) (packed.getLong(digit / 2) >>> (4 * (digit % 2))));
  }

  private static boolean packWords(byte[] text, int from, int to, Output out) {
    int place = out.reserve((to - from) / 2);
    byte[] target = out.array();
    long differences = 0;
    for (int at = from; at < to; at += Long.BYTES, place += Integer.BYTES) {
      long word = (long) Output.LONGS.get(text, at);
      long digits = valuesOf(word);
      differences |= word ^ Ascii.hexDigitsFor(digits);
      digits = (digits | digits >>> 4) & 0x00FF00FF00FF00FFL;
      digits = (digits | digits >>> 8) & 0x0000FFFF0000FFFFL;
      Output.INTS.set(target, place, (int) (digits | digits >>> 16));
    }
    return differences == 0;
  }

  /** In each byte, what it stands for if it is a digit. */
  private static long valuesOf(long text) {
    long letters = text >>> 6 & EACH_BYTE;
    return ((text & 0x0F * EACH_BYTE) + 9 * letters) & 0x0F * EACH_BYTE;
  }
}
