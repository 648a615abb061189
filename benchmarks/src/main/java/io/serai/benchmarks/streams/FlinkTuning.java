package io.serai.benchmarks.streams;

import com.google.common.base.Throwables;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.streams.FlinkSettings.Batches;
import io.serai.benchmarks.streams.FlinkSettings.Joins;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/** Searches Flink's settings for each view, and keeps the two fastest. */
record FlinkTuning(Workload workload, List<View> views, boolean mayBatch)
    implements Job<Map<View, FlinkTuning.Result>> {
  private static final int KEPT = 2;

  /** Settings that are this much slower than the best so far get no second run. */
  private static final double OUT_OF_THE_RACE = 2;

  /** A bad join order can take hours. A run is stopped at this many times the best so far. */
  private static final double HOPELESS = 3;

  /** A plan's first run needs this long for its code to be compiled. */
  private static final double MIN_LIMIT_SECONDS = 0.5;

  private static final double MAX_LIMIT_SECONDS = 5;

  FlinkTuning(Workload workload, List<View> views) {
    this(workload, views, true);
  }

  /** The best settings; if none works, why the first does not. */
  record Result(List<FlinkSettings> best, String failure) implements Serializable {}

  @Override
  public Map<View, Result> run() throws Exception {
    Changes stream = workload.changes();
    Map<View, Result> results = new HashMap<>();
    try (FlinkCluster cluster = new FlinkCluster()) {
      for (View view : views) {
        System.err.println(view);
        FlinkView flink = new FlinkView(cluster, workload, view);
        results.put(view, new Search(flink, new FlinkInput(stream, flink.inputs())).run(view));
      }
    }
    return results;
  }

  private final class Search {
    private final FlinkView flink;
    private final FlinkInput input;
    private final Map<FlinkSettings, Double> times = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();

    Search(FlinkView flink, FlinkInput input) {
      this.flink = flink;
      this.input = input;
    }

    Result run(View view) throws InterruptedException {
      List<FlinkSettings> plans = plans(view);
      // The first run mostly measures the compiler.
      attempt(plans.get(0));
      for (FlinkSettings plan : plans) {
        attempt(plan);
        attempt(plan.with(plan.parallelism(), Batches.NONE));
      }
      // One thread cannot save a plan that is hopeless on two.
      for (FlinkSettings settings : within(HOPELESS)) {
        attempt(settings.with(1, settings.batches()));
      }
      for (FlinkSettings settings : within(OUT_OF_THE_RACE)) {
        attempt(settings);
      }
      for (FlinkSettings settings : fastest()) {
        if (settings.batches() == Batches.TWO_PHASE && view.sql().contains("GROUP BY")) {
          attempt(settings.with(settings.parallelism(), Batches.ONE_PHASE));
          attempt(settings.with(settings.parallelism(), Batches.ONE_PHASE));
          break;
        }
      }
      times.forEach((settings, time) -> System.err.printf("  %.3f s with %s%n", time, settings));
      return new Result(fastest(), failures.isEmpty() ? "" : failures.get(0));
    }

    private List<FlinkSettings> plans(View view) {
      List<FlinkSettings> plans = new ArrayList<>();
      for (int spelling = 0; spelling < view.flinkSpellings().size(); spelling++) {
        for (Joins joins : Joins.values()) {
          if (joins == Joins.AS_WRITTEN || flink.inputs().size() > 1) {
            plans.add(
                new FlinkSettings(
                    spelling,
                    joins,
                    FlinkSettings.MAX_PARALLELISM,
                    mayBatch ? Batches.TWO_PHASE : Batches.NONE));
          }
        }
      }
      return plans;
    }

    private void attempt(FlinkSettings settings) throws InterruptedException {
      double limit = Math.min(MAX_LIMIT_SECONDS, Math.max(MIN_LIMIT_SECONDS, HOPELESS * best()));
      try {
        times.merge(settings, flink.time(input, settings, limit), Math::min);
      } catch (ExecutionException | RuntimeException | AssertionError failure) {
        String cause =
            Throwables.getRootCause(failure).toString().lines().findFirst().orElseThrow();
        System.err.println("  with " + settings + ": " + cause);
        failures.add(
            (failure instanceof ExecutionException ? "fails: " : "cannot plan it: ") + cause);
      }
    }

    private List<FlinkSettings> fastest() {
      return within(Double.POSITIVE_INFINITY).stream().limit(KEPT).toList();
    }

    /** Those that took at most so many times the best, from the fastest on. */
    private List<FlinkSettings> within(double factor) {
      return times.entrySet().stream()
          .filter(entry -> entry.getValue() <= factor * best())
          .sorted(Map.Entry.comparingByValue())
          .map(Map.Entry::getKey)
          .toList();
    }

    private double best() {
      return times.isEmpty() ? Double.POSITIVE_INFINITY : Collections.min(times.values());
    }
  }
}
