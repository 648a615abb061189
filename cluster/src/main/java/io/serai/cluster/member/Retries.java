package io.serai.cluster.member;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** When a member whose terms keep failing may try again. */
final class Retries {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  /** A failure so long after the last does not repeat it. */
  private static final Duration FORGOTTEN_AFTER = Duration.ofMinutes(5);

  private Duration pause = Duration.ZERO;
  private long lastFailure = System.nanoTime();
  private boolean isRepeated;

  /** Returns the pause before the next try, which doubles with each failure. */
  Duration fail() {
    isRepeated = !pause.isZero() && !hasPassed(FORGOTTEN_AFTER);
    pause =
        isRepeated ? Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE) : Duration.ofSeconds(1);
    lastFailure = System.nanoTime();
    return pause;
  }

  boolean isRepeated() {
    return isRepeated;
  }

  boolean isDue() {
    return hasPassed(pause);
  }

  private boolean hasPassed(Duration time) {
    return System.nanoTime() - lastFailure >= time.toNanos();
  }
}
