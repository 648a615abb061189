package io.serai.storage.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Packs lower-case hexadecimal text, such as hash keys, to four bits a digit, eight digits at a
 * time. LZ4 gains nothing on it, and unlike LZ4's pages this can be read from any digit on.
 */
final class HexDigits {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;

  private HexDigits() {}

  /** With the padding that lets a reader take a whole word from anywhere. */
  static int packedBytes(int digits) {
    return (digits + Long.BYTES - 1) / Long.BYTES * Integer.BYTES + Long.BYTES;
  }

  /** Appends some text packed, and returns true; or false, at the first byte that is no digit. */
  static boolean pack(byte[] text, int from, int to, Output out) {
    for (int at = from; at < to; at += Long.BYTES) {
      long word = to - at >= Long.BYTES ? (long) WORDS.get(text, at) : padded(text, at, to);
      int packed = pack(word);
      if (unpack(packed) != word) {
        return false;
      }
      out.putInt(packed);
    }
    out.putLong(0);
    return true;
  }

  static void unpack(ByteBuffer packed, int from, int length, byte[] target, int at) {
    int done = 0;
    for (; length - done >= Long.BYTES; done += Long.BYTES) {
      WORDS.set(target, at + done, eightFrom(packed, from + done));
    }
    for (long rest = eightFrom(packed, from + done); done < length; rest >>>= Byte.SIZE) {
      target[at + done++] = (byte) rest;
    }
  }

  private static long eightFrom(ByteBuffer packed, int digit) {
    return unpack((int) (packed.getLong(digit / 2) >>> (4 * (digit % 2))));
  }

  private static long padded(byte[] text, int from, int to) {
    long word = '0' * EACH_BYTE;
    for (int at = to - 1; at >= from; at--) {
      word = word << Byte.SIZE | (text[at] & 0xFF);
    }
    return word;
  }

  private static int pack(long text) {
    long letters = text >>> 6 & EACH_BYTE;
    long digits = ((text & 0x0F * EACH_BYTE) + 9 * letters) & 0x0F * EACH_BYTE;
    digits = (digits | digits >>> 4) & 0x00FF00FF00FF00FFL;
    digits = (digits | digits >>> 8) & 0x0000FFFF0000FFFFL;
    return (int) (digits | digits >>> 16);
  }

  private static long unpack(int packed) {
    long digits = Integer.toUnsignedLong(packed);
    digits = (digits | digits << 16) & 0x0000FFFF0000FFFFL;
    digits = (digits | digits << 8) & 0x00FF00FF00FF00FFL;
    digits = (digits | digits << 4) & 0x0F * EACH_BYTE;
    long letters = (digits + 6 * EACH_BYTE) >>> 4 & EACH_BYTE;
    return digits + '0' * EACH_BYTE + ('a' - '9' - 1) * letters;
  }
}
