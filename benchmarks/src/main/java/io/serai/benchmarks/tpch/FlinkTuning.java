package io.serai.benchmarks.tpch;

import com.google.common.base.Throwables;
import io.serai.benchmarks.run.Job;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** Tries all of Flink's settings on a query, and keeps the two fastest. */
record FlinkTuning(Query query, TpchData data) implements Job<FlinkTuning.Result> {
  private static final int KEPT = 2;

  /** Settings that are this much slower than the best so far get no second run. */
  private static final double OUT_OF_THE_RACE = 2;

  /** A bad join order can take hours. A run is stopped at this many times the best so far. */
  private static final double HOPELESS = 3;

  /** Long enough for a cold JVM to end a run, since one that is cut short leaves it cold. */
  private static final double LIMIT_SECONDS = 20;

  /** The best settings; if none works, why the first does not. */
  record Result(List<FlinkSettings> best, String failure) implements Serializable {}

  @Override
  public Result run() throws Exception {
    try (FlinkView view = new FlinkView(query, data)) {
      return tune(view);
    }
  }

  private Result tune(FlinkView view) throws InterruptedException {
    List<FlinkSettings> all = FlinkSettings.all(query);
    Map<FlinkSettings, Double> times = new HashMap<>();
    String failure = attempt(view, all.get(0), times);
    // The first runs mostly measure the compiler.
    attempt(view, all.get(0), times);
    for (FlinkSettings settings : all) {
      attempt(view, settings, times);
    }
    for (FlinkSettings settings : all) {
      if (times.containsKey(settings) && times.get(settings) < OUT_OF_THE_RACE * best(times)) {
        attempt(view, settings, times);
      }
      System.err.printf("  %.3f s with %s%n", times.get(settings), settings);
    }
    return new Result(
        times.entrySet().stream()
            .sorted(Map.Entry.comparingByValue())
            .limit(KEPT)
            .map(Map.Entry::getKey)
            .toList(),
        failure);
  }

  /** Notes the time of a run. Returns why it failed, or nothing. */
  private static String attempt(
      FlinkView view, FlinkSettings settings, Map<FlinkSettings, Double> times)
      throws InterruptedException {
    try {
      times.merge(
          settings,
          view.time(settings, Math.min(LIMIT_SECONDS, HOPELESS * best(times))),
          Math::min);
      return "";
    } catch (ExecutionException | RuntimeException | AssertionError failure) {
      String cause = Throwables.getRootCause(failure).toString().lines().findFirst().orElseThrow();
      System.err.println("  with " + settings + ": " + cause);
      return (failure instanceof ExecutionException ? "fails: " : "cannot plan it: ") + cause;
    }
  }

  private static double best(Map<FlinkSettings, Double> times) {
    return times.isEmpty() ? Double.POSITIVE_INFINITY : Collections.min(times.values());
  }
}
