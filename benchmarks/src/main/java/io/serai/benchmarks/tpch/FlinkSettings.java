package io.serai.benchmarks.tpch;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The choices that change Flink's speed. */
record FlinkSettings(int parallelism, boolean miniBatch, Joins joins) implements Serializable {

  static final int MAX_PARALLELISM = 2;

  enum Joins {
    AS_WRITTEN,
    REORDERED,
    MULTI_WAY
  }

  /** Every combination that can make a difference to the query. */
  static List<FlinkSettings> all(Query query) {
    List<FlinkSettings> all = new ArrayList<>();
    for (Joins joins :
        query.tables().size() > 1 ? Joins.values() : new Joins[] {Joins.AS_WRITTEN}) {
      for (int parallelism = 1; parallelism <= MAX_PARALLELISM; parallelism++) {
        all.add(new FlinkSettings(parallelism, false, joins));
        all.add(new FlinkSettings(parallelism, true, joins));
      }
    }
    return all;
  }

  Map<String, String> options() {
    Map<String, String> options = new HashMap<>();
    options.put("parallelism.default", Integer.toString(parallelism));
    options.put("pipeline.object-reuse", "true");
    options.put("state.backend.type", "hashmap");
    options.put("table.optimizer.join-reorder-enabled", Boolean.toString(joins == Joins.REORDERED));
    options.put("table.optimizer.multi-join.enabled", Boolean.toString(joins == Joins.MULTI_WAY));
    if (miniBatch) {
      options.put("table.exec.mini-batch.enabled", "true");
      options.put("table.exec.mini-batch.size", Integer.toString(ChangeStream.STEP));
      options.put("table.exec.mini-batch.allow-latency", "1 s");
      options.put("table.optimizer.agg-phase-strategy", "TWO_PHASE");
    }
    return options;
  }

  @Override
  public String toString() {
    return "parallelism "
        + parallelism
        + (miniBatch ? ", mini-batches" : "")
        + (joins == Joins.AS_WRITTEN
            ? ""
            : ", " + joins.name().toLowerCase(Locale.ROOT).replace('_', '-') + " joins");
  }
}
