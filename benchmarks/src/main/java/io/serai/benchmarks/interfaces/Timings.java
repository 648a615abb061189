package io.serai.benchmarks.interfaces;

import com.google.common.primitives.Doubles;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.Arrays;
import java.util.List;

/** The table of results. Every figure is a time, and every ratio the peer's over Serai's. */
final class Timings {
  private final MarkdownTable table =
      new MarkdownTable("Milliseconds through each interface", "work");

  /** Does some work, and says how many milliseconds of it count. */
  interface Trial<T> {
    double millis(T subject) throws Exception;
  }

  /** Work that is timed whole. */
  interface Work {
    void run() throws Exception;
  }

  static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  /** Each subject's best time. They take turns, so a busy machine weighs on all alike. */
  static <T> double[] best(List<T> subjects, int rounds, Trial<T> trial) throws Exception {
    double[] best = new double[subjects.size()];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < best.length; i++) {
        best[i] = Doubles.min(best[i], trial.millis(subjects.get(i)));
      }
    }
    return best;
  }

  /** Takes Serai's time, and then any peer's. */
  void put(String work, double... millis) {
    table.put(work, "Serai", millis[0], decimals(millis[0]));
    if (millis.length > 1) {
      table.put(work, "peer", millis[1], decimals(millis[1]));
      table.putRatio(work, "ratio", millis[1] / millis[0]);
    }
    System.err.println(table.lastLine());
  }

  MarkdownTable table() {
    return table;
  }

  private static int decimals(double millis) {
    return millis < 1 ? 3 : millis < 100 ? 1 : 0;
  }
}
