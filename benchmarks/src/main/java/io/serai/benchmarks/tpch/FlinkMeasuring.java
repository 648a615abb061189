package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.Job;
import java.util.List;
import java.util.Locale;

/**
 * Measures Flink with the fastest of the settings that did best at a smaller scale.
 *
 * @param limitSeconds at which a run is stopped, and judged by the rate that it has reached
 */
record FlinkMeasuring(
    Query query, TpchData data, List<FlinkSettings> candidates, double limitSeconds)
    implements Job<Measurement> {
  private static final double WARM_UP_SECONDS = 10;

  /** Keeping the rows takes time. */
  private static final double SLOWER_WITH_CONTENTS = 2;

  @Override
  public Measurement run() throws Exception {
    try (FlinkView view = new FlinkView(query, data)) {
      return measure(view);
    }
  }

  private Measurement measure(FlinkView view) throws Exception {
    view.time(candidates.get(0), WARM_UP_SECONDS);
    FlinkSettings best = candidates.get(0);
    double least = Double.POSITIVE_INFINITY;
    for (FlinkSettings settings : candidates) {
      double limit = Math.min(least, limitSeconds);
      double seconds = Measurement.timed(() -> view.time(settings, limit));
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
      return new Measurement(view.changes(), view.changes() / least, null, settings + stopped);
    }
    double seconds = Measurement.bestOf(least, () -> view.time(settings, limitSeconds));
    Contents contents = view.contents(settings, SLOWER_WITH_CONTENTS * limitSeconds);
    return new Measurement(view.changes(), view.changes() / seconds, contents, settings.toString());
  }
}
