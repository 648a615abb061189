package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** TPC-H queries as views over a stream of inserts and deletes: Serai beside Flink SQL. */
public final class TpchBenchmark implements Benchmark {
  private static final double MAX_TUNING_SCALE = 0.1;

  enum Engine {
    FLINK("Flink"),
    SERAI("Serai"),
    STORED("Serai with tables and log");

    private final String title;

    Engine(String title) {
      this.title = title;
    }
  }

  @Option(names = "--scale", description = "tpch: the scale factor.")
  double scale = 1;

  @Option(names = "--queries", split = ",", description = "tpch: the views to measure.")
  List<Query> queries = List.of(Query.values());

  @Option(
      names = "--engines",
      split = ",",
      description = "tpch: flink, serai (the operators alone) or stored (the whole warehouse).")
  List<Engine> engines = List.of(Engine.values());

  @Option(names = "--no-check", description = "tpch: do not compare the views with DuckDB's.")
  boolean unchecked;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    Map<Query, Contents> answers =
        unchecked ? Map.of() : forks.runPeer(new DuckDbAnswers(queries, scale), 2);
    MarkdownTable table =
        new MarkdownTable("TPC-H at scale " + scale + ", in millions of changes a second", "view");
    Map<Engine, List<Double>> ratios = new EnumMap<>(Engine.class);
    for (Query query : queries) {
      Map<Engine, Measurement> results = new EnumMap<>(Engine.class);
      for (Engine engine : engines) {
        if (withPeers || engine != Engine.FLINK) {
          results.put(engine, measure(forks, engine, query));
        }
      }
      Contents expected = answers.get(query);
      if (expected != null) {
        results.forEach(
            (engine, its) -> its.contents().check(expected, engine.title + " " + query));
      }
      addRow(table, query.name(), results, ratios);
      System.err.println(table.lastLine());
    }
    ratios.forEach(
        (engine, its) -> {
          double meanLog = its.stream().mapToDouble(Math::log).average().orElseThrow();
          table.putRatio("geometric mean", ratioColumn(engine), Math.exp(meanLog));
        });
    return table;
  }

  private Measurement measure(Forks forks, Engine engine, Query query) throws Exception {
    return switch (engine) {
      case SERAI -> forks.runSerai(new SeraiOperators(query, scale), seraiHeap(scale));
      case STORED -> forks.runSerai(new SeraiStored(query, scale), seraiHeap(scale));
      case FLINK -> {
        double small = Math.min(scale, MAX_TUNING_SCALE);
        List<FlinkSettings> best = forks.runPeer(new FlinkTuning(query, small), flinkHeap(small));
        yield forks.runPeer(new FlinkMeasuring(query, scale, best), flinkHeap(scale));
      }
    };
  }

  private static void addRow(
      MarkdownTable table,
      String row,
      Map<Engine, Measurement> results,
      Map<Engine, List<Double>> ratios) {
    Measurement flink = results.get(Engine.FLINK);
    results.forEach(
        (engine, result) -> {
          table.put(row, "changes", (double) result.changes(), 0);
          table.put(row, engine.title, result.changesPerSecond() / 1e6, 2);
          if (flink != null && engine != Engine.FLINK) {
            double ratio = result.changesPerSecond() / flink.changesPerSecond();
            table.putRatio(row, ratioColumn(engine), ratio);
            ratios.computeIfAbsent(engine, first -> new ArrayList<>()).add(ratio);
          }
        });
    if (flink != null) {
      table.put(row, "Flink's best settings", flink.settings());
    }
  }

  private static String ratioColumn(Engine engine) {
    return engine.title + " / Flink";
  }

  private static int seraiHeap(double scale) {
    return (int) Math.ceil(2 + 6 * scale);
  }

  /** The gigabytes that Flink needs to hold its input and state without collecting all the time. */
  private static int flinkHeap(double scale) {
    return (int) Math.ceil(2 + 12 * scale);
  }
}
