package io.serai.benchmarks.streams;

import io.serai.benchmarks.run.Contents;
import java.io.Serializable;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * One engine's best rate for one view.
 *
 * @param changesPerSecond zero if the engine cannot run the view
 * @param contents what the view held at the end; null if that was not kept
 * @param remark the settings that the engine did best with, or what kept it from ending
 */
public record Measurement(
    long changes, double changesPerSecond, @Nullable Contents contents, String remark)
    implements Serializable {
  private static final double STILL_FALLING = 0.95;

  /** Short runs are noisy, and cheap to repeat. */
  private static final double MIN_TOTAL_SECONDS = 1;

  /** Runs that have taken this long have warmed the JVM up. */
  private static final double MAX_TOTAL_SECONDS = 6;

  private static final int MAX_RUNS = 8;

  /** Repeats a run, which gives its time in seconds, until that stops falling. */
  public static double bestOf(Callable<Double> run) throws Exception {
    return bestOf(timed(run), run);
  }

  /** The same, after a first run that took so many seconds. */
  static double bestOf(double first, Callable<Double> run) throws Exception {
    double best = first;
    double total = first;
    boolean falling = true;
    for (int i = 1;
        i < MAX_RUNS && total < (falling ? MAX_TOTAL_SECONDS : MIN_TOTAL_SECONDS);
        i++) {
      double seconds = timed(run);
      falling = seconds < STILL_FALLING * best;
      best = Math.min(best, seconds);
      total += seconds;
    }
    return best;
  }

  /** One run, which starts with no garbage left from the one before. */
  public static double timed(Callable<Double> run) throws Exception {
    System.gc();
    double seconds = run.call();
    System.err.printf("  %.3f s%n", seconds);
    return seconds;
  }

  /** How its rows differ from the answer; empty if they do not, or if either is not known. */
  String difference(@Nullable Contents answer) {
    return answer == null || contents == null ? "" : contents.difference(answer);
  }
}
