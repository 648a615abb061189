package io.serai.modeling.storage;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps the samples of a scope few: close together while they are recent, and ever further apart.
 */
final class Samples {
  static final int MOST = 60;

  private Samples() {}

  /**
   * The sample whose loss leaves the smallest gap for its age. That is never the first or the last.
   *
   * @param times at least three, in rising order
   */
  static Instant leastTelling(List<Instant> times) {
    Instant now = times.get(times.size() - 1);
    int least =
        IntStream.range(1, times.size() - 1)
            .boxed()
            .min(
                Comparator.comparingDouble(
                    i ->
                        millis(times.get(i - 1), times.get(i + 1)) / millis(times.get(i - 1), now)))
            .orElseThrow();
    return times.get(least);
  }

  private static double millis(Instant from, Instant to) {
    return Duration.between(from, to).toMillis() + 1.0;
  }
}
