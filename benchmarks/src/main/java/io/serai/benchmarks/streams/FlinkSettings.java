package io.serai.benchmarks.streams;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The choices that change Flink's speed.
 *
 * @param spelling a position in {@link View#flinkSpellings}
 */
record FlinkSettings(int spelling, Joins joins, int parallelism, Batches batches)
    implements Serializable {
  static final int MAX_PARALLELISM = 2;

  enum Joins {
    AS_WRITTEN,
    REORDERED,
    MULTI_WAY
  }

  /** Mini-batches, with or without a partial aggregate before the shuffle. */
  enum Batches {
    NONE,
    TWO_PHASE,
    ONE_PHASE
  }

  FlinkSettings with(int otherParallelism, Batches otherBatches) {
    return new FlinkSettings(spelling, joins, otherParallelism, otherBatches);
  }

  Map<String, String> options() {
    Map<String, String> options = new HashMap<>();
    options.put("parallelism.default", Integer.toString(parallelism));
    options.put("pipeline.object-reuse", "true");
    options.put("state.backend.type", "hashmap");
    options.put("table.optimizer.join-reorder-enabled", Boolean.toString(joins == Joins.REORDERED));
    options.put("table.optimizer.multi-join.enabled", Boolean.toString(joins == Joins.MULTI_WAY));
    if (batches != Batches.NONE) {
      options.put("table.exec.mini-batch.enabled", "true");
      options.put("table.exec.mini-batch.size", Integer.toString(Changes.STEP));
      options.put("table.exec.mini-batch.allow-latency", "1 s");
      options.put("table.optimizer.agg-phase-strategy", batches.name());
    }
    return options;
  }

  @Override
  public String toString() {
    return "parallelism "
        + parallelism
        + (batches == Batches.NONE ? "" : ", " + words(batches) + " mini-batches")
        + (joins == Joins.AS_WRITTEN ? "" : ", " + words(joins) + " joins")
        + (spelling == 0 ? "" : ", spelling " + (spelling + 1));
  }

  private static String words(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
