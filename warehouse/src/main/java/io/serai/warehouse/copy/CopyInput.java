package io.serai.warehouse.copy;

import io.serai.core.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** A window on the client's bytes: those from {@code start} to {@code limit} are yet to be used. */
final class CopyInput {
  private static final int FIRST_BYTES = 64 << 10;
  private static final int MAX_BYTES = 128 << 20;

  private final InputStream in;
  byte[] bytes = new byte[FIRST_BYTES];
  int start;
  int limit;

  CopyInput(InputStream in) {
    this.in = in;
  }

  /** Reads until so many bytes are unused, and may move them. False if the data ends first. */
  boolean has(int count) throws IOException {
    while (limit - start < count) {
      if (count > MAX_BYTES) {
        throw SqlState.PROGRAM_LIMIT_EXCEEDED
            .error("a row of COPY data exceeds the limit of " + (MAX_BYTES >> 20) + " MB")
            .hint("Check the format, and look for a quote that is never closed.");
      }
      if (limit == bytes.length) {
        makeRoom();
      }
      int read = in.read(bytes, limit, bytes.length - limit);
      if (read < 0) {
        return false;
      }
      limit += read;
    }
    return true;
  }

  /** Takes the given bytes if they come next. */
  boolean accept(byte... expected) throws IOException {
    boolean found =
        has(expected.length)
            && Arrays.equals(bytes, start, start + expected.length, expected, 0, expected.length);
    start += found ? expected.length : 0;
    return found;
  }

  private void makeRoom() {
    int unused = limit - start;
    byte[] target = unused > bytes.length / 2 ? new byte[2 * bytes.length] : bytes;
    System.arraycopy(bytes, start, target, 0, unused);
    bytes = target;
    start = 0;
    limit = unused;
  }
}
