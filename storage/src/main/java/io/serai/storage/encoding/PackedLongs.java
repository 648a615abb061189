package io.serai.storage.encoding;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Numbers stored as {@code base + (code << shift)}, with codes of the fewest bits that do. Any one
 * can be read without the others. The shift drops what all share, such as a decimal's scale.
 */
public final class PackedLongs {
  /** A wider code could span nine bytes, and one read fetches eight. */
  private static final int WIDEST_PACKED = 56;

  private static final int DENSE_BYTES_PER_CODE = 32;
  private static final int WINDOW_BYTES = 40 << 10;
  private static final ThreadLocal<byte[]> WINDOW =
      ThreadLocal.withInitial(() -> new byte[WINDOW_BYTES]);

  private final int width;
  private final int shift;
  private final long base;
  private final long mask;
  private final ByteBuffer codes;

  public PackedLongs(Input in, int count) {
    width = in.getByte();
    shift = in.getByte();
    base = in.getLong();
    mask = -1L >>> -width;
    codes = in.take(length(count, width));
  }

  public static void write(Output out, long[] values, int count) {
    long first = count == 0 ? 0 : values[0];
    long min = first;
    long max = first;
    long varying = 0;
    for (int i = 1; i < count; i++) {
      long value = values[i];
      min = Math.min(min, value);
      max = Math.max(max, value);
      varying |= value ^ first;
    }
    int shift = varying == 0 ? 0 : Long.numberOfTrailingZeros(varying);
    int needed = Long.SIZE - Long.numberOfLeadingZeros((max - min) >>> shift);
    int width = needed > WIDEST_PACKED ? Long.SIZE : needed;
    out.putByte(width);
    out.putByte(shift);
    out.putLong(min);
    if (width > 0) {
      pack(out, values, count, min, shift, width);
    }
  }

  public long get(int index) {
    return width == 0 ? base : unpack(index);
  }

  /** Reads the numbers at indexes that rise. */
  void gather(int[] indexes, int count, long[] into) {
    if (width == 0 || count == 0) {
      Arrays.fill(into, 0, count, base);
      return;
    }
    int start = (int) (((long) indexes[0] * width) >>> 3);
    int length = (int) (((long) indexes[count - 1] * width) >>> 3) + Long.BYTES - start;
    if (length > Math.min(WINDOW_BYTES, (long) count * DENSE_BYTES_PER_CODE)) {
      for (int i = 0; i < count; i++) {
        into[i] = unpack(indexes[i]);
      }
      return;
    }
    // A loop over an array compiles to far less than one over a mapped buffer.
    byte[] window = WINDOW.get();
    codes.get(start, window, 0, length);
    boolean isRun = indexes[count - 1] - indexes[0] == count - 1;
    int firstBit = (int) ((long) indexes[0] * width) & 7;
    for (int i = isRun ? unpackRun(window, firstBit, count, into) : 0; i < count; i++) {
      long bit = (long) indexes[i] * width;
      into[i] = decode((long) Output.LONGS.get(window, (int) (bit >>> 3) - start), bit);
    }
  }

  /** Reads the first numbers. */
  void readAll(int count, long[] into) {
    if (width == 0) {
      Arrays.fill(into, 0, count, base);
    } else if (codes.hasArray()) {
      byte[] bytes = codes.array();
      long bit = 8L * codes.arrayOffset();
      for (int i = 0; i < count; i++, bit += width) {
        into[i] = decode((long) Output.LONGS.get(bytes, (int) (bit >>> 3)), bit);
      }
    } else {
      for (int i = 0; i < count; i++) {
        into[i] = unpack(i);
      }
    }
  }

  /** Unpacks neighbours several to a read, if they are narrow enough. Returns how many it did. */
  private int unpackRun(byte[] window, int firstBit, int count, long[] into) {
    int done = 0;
    int bit = firstBit;
    for (; 4 * width <= WIDEST_PACKED && done + 4 <= count; done += 4, bit += 4 * width) {
      long bits = (long) Output.LONGS.get(window, bit >>> 3) >>> (bit & 7);
      into[done] = decode(bits, 0);
      into[done + 1] = decode(bits >>> width, 0);
      into[done + 2] = decode(bits >>> (2 * width), 0);
      into[done + 3] = decode(bits >>> (3 * width), 0);
    }
    for (; 2 * width <= WIDEST_PACKED && done + 2 <= count; done += 2, bit += 2 * width) {
      long bits = (long) Output.LONGS.get(window, bit >>> 3) >>> (bit & 7);
      into[done] = decode(bits, 0);
      into[done + 1] = decode(bits >>> width, 0);
    }
    return done;
  }

  private long unpack(int index) {
    long bit = (long) index * width;
    return decode(codes.getLong((int) (bit >>> 3)), bit);
  }

  private long decode(long bits, long firstBit) {
    return base + (((bits >>> (firstBit & 7)) & mask) << shift);
  }

  private static void pack(Output out, long[] values, int count, long base, int shift, int width) {
    int at = out.reserve(length(count, width));
    out.setLong(out.size() - Long.BYTES, 0);
    long bits = 0;
    int used = 0;
    for (int i = 0; i < count; i++) {
      long code = (values[i] - base) >>> shift;
      bits |= code << used;
      used += width;
      if (used >= Long.SIZE) {
        out.setLong(at, bits);
        at += Long.BYTES;
        used -= Long.SIZE;
        bits = used == 0 ? 0 : code >>> (width - used);
      }
    }
    out.setLong(at, bits);
  }

  /** Eight bytes of padding let the last code be read like any other. */
  private static int length(int count, int width) {
    return width == 0 ? 0 : Math.toIntExact(((long) count * width + 7) / 8 + Long.BYTES);
  }
}
