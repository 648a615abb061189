package io.serai.routes.postgres;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets messages gather while the server works off a backlog. It sends each row by itself, and
 * waking a reader for every one of them takes a large part of its time.
 *
 * <p>The reader rests only when it has had to wait in the midst of a flood. So one that is itself
 * the limit never does, and neither does one that follows a live source.
 */
final class Pacing {
  private static final int FLOOD_MESSAGES = 512;
  private static final long FLOOD_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  /** A read that takes longer found the socket empty. */
  private static final long WAIT_NANOS = TimeUnit.MICROSECONDS.toNanos(10);

  private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  private long countingSince = System.nanoTime();
  private int counted;
  private boolean isFlood;

  /** Takes the time at which the read began. */
  void afterRead(long start) {
    long now = System.nanoTime();
    if (now - countingSince > FLOOD_NANOS || ++counted == FLOOD_MESSAGES) {
      isFlood = counted == FLOOD_MESSAGES;
      counted = 0;
      countingSince = now;
    }
    if (isFlood && now - start > WAIT_NANOS) {
      LockSupport.parkNanos(REST_NANOS);
    }
  }
}
