package io.serai.storage.encoding;

import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.jspecify.annotations.Nullable;

/**
 * A run of bytes, plain, as {@link HexDigits} or in LZ4 pages small enough that reading one value
 * stays cheap.
 */
final class PagedBytes {
  static final int NO_PAGE = -1;

  private static final int PAGE_BYTES = 4096;
  private static final int PLAIN = 0;
  private static final int COMPRESSED = 1;
  private static final int HEXADECIMAL = 2;
  private static final ThreadLocal<ByteBuffer> PAGE =
      ThreadLocal.withInitial(() -> ByteBuffer.allocate(PAGE_BYTES));

  private final @Nullable PackedLongs pageStarts;
  private final ByteBuffer data;
  private final boolean isHexadecimal;

  PagedBytes(Input in, int length) {
    int form = in.getByte();
    isHexadecimal = form == HEXADECIMAL;
    if (form != COMPRESSED) {
      pageStarts = null;
      data = in.take(isHexadecimal ? HexDigits.packedBytes(length) : length);
    } else {
      pageStarts = new PackedLongs(in, pages(length) + 1);
      data = in.take((int) pageStarts.get(pages(length)));
    }
  }

  /** Starts a run, whose bytes the caller then appends. Returns where they start. */
  static int begin(Output out) {
    out.putByte(PLAIN);
    return out.size();
  }

  /** Packs the run at the end of the output if it is all hexadecimal digits, and says so. */
  static boolean packDigits(Output out, int start, Output spare) {
    spare.truncate(0);
    if (!HexDigits.pack(out.array(), start, out.size(), spare)) {
      return false;
    }
    out.truncate(start - 1);
    out.putByte(HEXADECIMAL);
    out.put(spare);
    return true;
  }

  /**
   * Compresses the run at the end of the output, if that saves at least an eighth.
   *
   * @param pages a buffer to work in
   */
  static void compress(Output out, int start, Output pages) {
    LZ4Compressor compressor = Lz4.FACTORY.fastCompressor();
    int length = out.size() - start;
    int room = compressor.maxCompressedLength(PAGE_BYTES);
    long[] starts = new long[pages(length) + 1];
    pages.truncate(0);
    for (int page = 0; page < pages(length); page++) {
      int from = start + page * PAGE_BYTES;
      int size = Math.min(PAGE_BYTES, out.size() - from);
      int at = pages.reserve(room);
      pages.truncate(at + compressor.compress(out.array(), from, size, pages.array(), at, room));
      starts[page + 1] = pages.size();
    }
    if (pages.size() < length - length / 8) {
      out.truncate(start - 1);
      out.putByte(COMPRESSED);
      PackedLongs.write(out, starts, starts.length);
      out.put(pages);
    }
  }

  /**
   * Copies a range of the bytes.
   *
   * @param loaded what the call before returned, if this thread has read no other run since; else
   *     {@link #NO_PAGE}
   */
  int copy(int from, int length, byte[] target, int at, int loaded) {
    if (isHexadecimal) {
      HexDigits.unpack(data, from, length, target, at);
      return NO_PAGE;
    }
    if (pageStarts == null) {
      data.get(from, target, at, length);
      return NO_PAGE;
    }
    ByteBuffer buffer = PAGE.get();
    for (int done = 0; done < length; ) {
      int page = (from + done) / PAGE_BYTES;
      if (page != loaded) {
        int start = (int) pageStarts.get(page);
        int size = (int) pageStarts.get(page + 1) - start;
        Lz4.FACTORY.safeDecompressor().decompress(data, start, size, buffer, 0, PAGE_BYTES);
        loaded = page;
      }
      int inPage = (from + done) % PAGE_BYTES;
      int step = Math.min(length - done, PAGE_BYTES - inPage);
      buffer.get(inPage, target, at + done, step);
      done += step;
    }
    return loaded;
  }

  private static int pages(int length) {
    return (length + PAGE_BYTES - 1) / PAGE_BYTES;
  }

  /** Loads the native library on first use, which the log never makes. */
  private static final class Lz4 {
    static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();
  }
}
