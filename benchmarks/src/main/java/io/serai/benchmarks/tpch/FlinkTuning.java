package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Job;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tries all of Flink's settings on a query, and keeps the two fastest. */
record FlinkTuning(Query query, double scale) implements Job<List<FlinkSettings>> {
  private static final int KEPT = 2;

  /** Settings that are this much slower than the best so far get no second run. */
  private static final double OUT_OF_THE_RACE = 2;

  /** A bad join order can take hours. A run is given up at this many times the best so far. */
  private static final double HOPELESS = 4;

  @Override
  public List<FlinkSettings> run() throws Exception {
    try (FlinkView view = new FlinkView(query, scale)) {
      return tune(view);
    }
  }

  private List<FlinkSettings> tune(FlinkView view) throws Exception {
    List<FlinkSettings> all = FlinkSettings.all(query);
    view.time(all.get(0));
    Map<FlinkSettings, Double> times = new HashMap<>(Map.of(all.get(0), view.time(all.get(0))));
    for (FlinkSettings settings : all) {
      double best = Collections.min(times.values());
      double seconds = view.timeWithin(settings, HOPELESS * best);
      times.merge(settings, seconds, Math::min);
    }
    for (FlinkSettings settings : all) {
      double best = Collections.min(times.values());
      if (times.getOrDefault(settings, best) < OUT_OF_THE_RACE * best) {
        times.merge(settings, view.timeWithin(settings, HOPELESS * best), Math::min);
      }
      System.err.printf("  %.3f s with %s%n", times.get(settings), settings);
    }
    return times.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .limit(KEPT)
        .map(Map.Entry::getKey)
        .toList();
  }
}
