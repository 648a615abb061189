package io.serai.core.memory;

import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A share of the heap for what readers may hold for any length of time, so that only the garbage
 * collector knows when it is free. What does not fit goes to {@link Scratch} space. Any thread may
 * use it.
 */
public final class Allowance {
  /** Less than this is neither counted nor moved. */
  private static final int SMALL_BYTES = 1 << 12;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public Allowance(long limit) {
    this.limit = limit;
  }

  /** Zeros: on the heap if there is room. */
  public Longs longs(int length) {
    long bytes = (long) length * Long.BYTES;
    if (bytes >= SMALL_BYTES && !hasRoomFor(bytes)) {
      return Scratch.longs(length);
    }
    Longs longs = Longs.onHeap(length);
    if (bytes >= SMALL_BYTES) {
      count(longs, bytes);
    }
    return longs;
  }

  public boolean hasRoomFor(long bytes) {
    return bytes <= limit - used.get();
  }

  /** Counts some bytes until their holder is unreachable, or the result is cleaned. */
  public Cleaner.Cleanable count(Object holder, long bytes) {
    used.addAndGet(bytes);
    return Scratch.CLEANER.register(holder, () -> used.addAndGet(-bytes));
  }
}
