package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Job;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures Flink with the fastest of the settings that did best at a smaller scale. */
record FlinkMeasuring(Query query, double scale, List<FlinkSettings> candidates)
    implements Job<Measurement> {
  @Override
  public Measurement run() throws Exception {
    try (FlinkView view = new FlinkView(query, scale)) {
      return measure(view);
    }
  }

  private Measurement measure(FlinkView view) throws Exception {
    // Keeping the rows takes time, so this run only warms up and gives the contents to check.
    Contents contents = view.contents(candidates.get(0));
    Map<FlinkSettings, Double> times = new HashMap<>();
    for (FlinkSettings settings : candidates) {
      double limit =
          times.values().stream().min(Double::compare).orElse(FlinkView.NO_LIMIT_SECONDS);
      times.put(settings, Measurement.timed(() -> view.timeWithin(settings, limit)));
    }
    Map.Entry<FlinkSettings, Double> best =
        Collections.min(times.entrySet(), Map.Entry.comparingByValue());
    FlinkSettings settings = best.getKey();
    if (!settings.equals(candidates.get(0))) {
      contents = view.contents(settings);
    }
    double seconds = Measurement.bestOf(best.getValue(), () -> view.time(settings));
    return new Measurement(view.changes(), seconds, contents, settings.toString());
  }
}
