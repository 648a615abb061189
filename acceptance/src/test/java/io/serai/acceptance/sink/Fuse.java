package io.serai.acceptance.sink;

import io.serai.acceptance.Relay;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;

/** Hangs up on every client that sends something, once all have sent so many bytes. */
final class Fuse implements Relay.Valve {
  private final AtomicLong bytesLeft = new AtomicLong(Long.MAX_VALUE);

  @Override
  public boolean passes(byte[] bytes, int length) throws IOException {
    if (bytesLeft.addAndGet(-length) < 0) {
      throw new IOException("the fuse has blown");
    }
    return true;
  }

  void blowAfter(long bytes) {
    bytesLeft.set(bytes);
  }

  boolean isBlown() {
    return bytesLeft.get() < 0;
  }

  void mend() {
    bytesLeft.set(Long.MAX_VALUE);
  }
}
