package io.serai.benchmarks.streams;

import com.google.common.collect.Lists;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Measures each view with the faster of the settings that did best on a short stream. It gives a
 * measurement for each size, and compares the rows at the first.
 *
 * @param sizes from the shortest stream on
 * @param limitSeconds at which a run is stopped, and judged by the rate that it has reached
 */
record FlinkMeasuring(
    List<Workload> sizes, Map<View, FlinkTuning.Result> tuned, double limitSeconds)
    implements Job<Map<View, List<Measurement>>> {
  /** Keeping the rows takes time. */
  private static final double SLOWER_WITH_CONTENTS = 2;

  /** The second candidate is stopped at this many times the first's time. */
  private static final double BEATEN = 1.2;

  @Override
  public Map<View, List<Measurement>> run() throws Exception {
    List<Changes> streams = sizes.stream().map(Workload::changes).toList();
    Map<View, List<Measurement>> results = new HashMap<>();
    try (FlinkCluster cluster = new FlinkCluster()) {
      for (Map.Entry<View, FlinkTuning.Result> entry : tuned.entrySet()) {
        System.err.println(entry.getKey());
        FlinkView flink = new FlinkView(cluster, sizes.get(0), entry.getKey());
        List<Measurement> its = new ArrayList<>();
        // The long runs warm the JVM up for the short ones.
        for (int size = sizes.size() - 1; size >= 0; size--) {
          FlinkInput input = new FlinkInput(streams.get(size), flink.inputs());
          its.add(0, measure(flink, input, entry.getValue(), size == 0));
        }
        results.put(entry.getKey(), its);
      }
    }
    return results;
  }

  @Override
  public String toString() {
    return "Flink: " + tuned.keySet() + " of " + sizes;
  }

  private Measurement measure(
      FlinkView flink, FlinkInput input, FlinkTuning.Result candidates, boolean checked)
      throws Exception {
    if (candidates.best().isEmpty()) {
      return new Measurement(input.size(), 0, null, candidates.failure());
    }
    FlinkSettings best = candidates.best().get(0);
    double least = Double.POSITIVE_INFINITY;
    // The favourite goes last, when the JVM is warmer.
    for (FlinkSettings settings : Lists.reverse(candidates.best())) {
      double limit = Math.min(BEATEN * least, limitSeconds);
      double seconds = Measurement.timed(() -> flink.time(input, settings, limit));
      if (seconds < least) {
        best = settings;
        least = seconds;
      }
    }
    FlinkSettings settings = best;
    if (least >= limitSeconds) {
      String stopped =
          String.format(
              Locale.ROOT, "; stopped at %.1f%% of the stream", 100 * limitSeconds / least);
      return new Measurement(input.size(), input.size() / least, null, settings + stopped);
    }
    double seconds = Measurement.bestOf(least, () -> flink.time(input, settings, limitSeconds));
    Contents contents =
        checked ? flink.contents(input, settings, SLOWER_WITH_CONTENTS * limitSeconds) : null;
    return new Measurement(input.size(), input.size() / seconds, contents, settings.toString());
  }
}
