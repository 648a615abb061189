package io.serai.core.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. Each method gives {@code end} if it finds nothing before. */
public final class ByteSearch {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  public static int either(byte[] bytes, int from, int end, byte one, byte other) {
    for (int at = from; at < end; at += Long.BYTES) {
      long word = wordAt(bytes, at);
      long marks = marks(word, one) | marks(word, other);
      if (marks != 0) {
        return first(marks, at, end);
      }
    }
    return end;
  }

  /** Finds the occurrence of a byte that has so many before it. */
  public static int nth(byte[] bytes, int from, int end, byte sought, long skipped) {
    long left = skipped;
    for (int at = from; at < end; at += Long.BYTES) {
      long differences = wordAt(bytes, at) ^ (sought & 0xFF) * ONES;
      long marks = ~((differences | HIGH_BITS) - ONES | differences) & HIGH_BITS;
      if (left < Long.bitCount(marks)) {
        for (; left > 0; left--) {
          marks &= marks - 1;
        }
        return first(marks, at, end);
      }
      left -= Long.bitCount(marks);
    }
    return end;
  }

  public static int eitherOrLineBreak(byte[] bytes, int from, int end, byte one, byte other) {
    for (int at = from; at < end; at += Long.BYTES) {
      long word = wordAt(bytes, at);
      long marks = marks(word, one) | marks(word, other) | marks(word, '\n') | marks(word, '\r');
      if (marks != 0) {
        return first(marks, at, end);
      }
    }
    return end;
  }

  public static int nulOrNotAscii(byte[] bytes, int from, int end) {
    for (int at = from; at < end; at += Long.BYTES) {
      long word = wordAt(bytes, at);
      long marks = (word | (word - ONES)) & HIGH_BITS;
      if (marks != 0) {
        return first(marks, at, end);
      }
    }
    return end;
  }

  /** Sets the high bit of the first byte that is the given one, and of none before it. */
  private static long marks(long word, int sought) {
    long differences = word ^ (sought & 0xFF) * ONES;
    return (differences - ONES) & ~differences & HIGH_BITS;
  }

  private static int first(long marks, int at, int end) {
    return Math.min(end, at + (Long.numberOfTrailingZeros(marks) >>> 3));
  }

  /** With zeros past the end of the array. */
  private static long wordAt(byte[] bytes, int at) {
    if (at <= bytes.length - Long.BYTES) {
      return (long) LONGS.get(bytes, at);
    }
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = word << Byte.SIZE | (bytes[i] & 0xFF);
    }
    return word;
  }
}
