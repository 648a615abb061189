package io.serai.core.memory;

import io.serai.core.error.SeraiException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A share of the heap for what readers may hold for any length of time, so that only the garbage
 * collector knows when it is free. What does not fit goes to {@link Scratch} space. If that fails,
 * the heap lends a reserve, since a table edit that is cut short stops all writes. Any thread may
 * use it.
 */
public final class Allowance {
  /** Less than this is neither counted nor moved. */
  private static final int SMALL_BYTES = 1 << 12;

  private static final long RESERVE_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public Allowance(long limit) {
    this.limit = limit;
  }

  /** Zeros: on the heap if there is room. */
  public Longs longs(int length) {
    long bytes = (long) length * Long.BYTES;
    if (!hasRoomFor(bytes)) {
      try {
        return Scratch.longs(length);
      } catch (SeraiException failure) {
        requireReserve(bytes, failure);
      }
    }
    Longs longs = Longs.onHeap(length);
    count(longs, bytes);
    return longs;
  }

  /** Whether an object may stay on the heap. If so, it counts until it is unreachable. */
  public boolean admits(Object holder, long bytes) {
    boolean fits = hasRoomFor(bytes);
    if (fits) {
      count(holder, bytes);
    }
    return fits;
  }

  /** Keeps an object on the heap that scratch space has refused, or else throws that failure. */
  public void keepInReserve(Object holder, long bytes, SeraiException failure) {
    requireReserve(bytes, failure);
    count(holder, bytes);
  }

  private void requireReserve(long bytes, SeraiException failure) {
    if (used.get() + bytes - limit > RESERVE_BYTES) {
      throw failure;
    }
  }

  private boolean hasRoomFor(long bytes) {
    return bytes < Math.min(SMALL_BYTES, limit) || bytes <= limit - used.get();
  }

  private void count(Object holder, long bytes) {
    if (bytes >= SMALL_BYTES) {
      used.addAndGet(bytes);
      Scratch.CLEANER.register(holder, () -> used.addAndGet(-bytes));
    }
  }
}
