package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Serialized;
import io.serai.benchmarks.tpch.AdHocRuns.Engine;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** The TPC-H queries as queries, with no view, beside PostgreSQL and DuckDB. */
public final class AdHocBenchmark implements Benchmark {
  private final TpchBenchmark options;

  @Option(
      names = "--adhoc-peers",
      split = ",",
      description = "adhoc: any of postgresql and duckdb.")
  List<Engine> peers = List.of(Engine.POSTGRESQL, Engine.DUCKDB);

  @Option(names = "--adhoc-rounds", description = "adhoc: how often each engine runs the queries.")
  int rounds = 5;

  public AdHocBenchmark(TpchBenchmark options) {
    this.options = options;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      Path folder = options.folder(scratch);
      MarkdownTable table =
          new MarkdownTable("TPC-H queries at scale " + options.scale + ", in ms", "query");
      QueryTimes serai = measure(Engine.SERAI, forks, folder);
      List<String> names = options.queries.stream().map(Query::toString).toList();
      for (String query : names) {
        table.put(query, "Serai, first run", serai.firstMillis(query), 0);
        table.put(query, "Serai", serai.millis(query), 1);
      }
      for (Engine engine : withPeers ? peers : List.<Engine>of()) {
        QueryTimes peer = measure(engine, forks, folder);
        serai.requireAnswersOf(peer, "Serai and " + engine.title);
        for (String query : names) {
          table.put(query, engine.title, peer.millis(query), 1);
          table.putRatio(
              query, engine.title + " / Serai", peer.millis(query) / serai.millis(query));
        }
      }
      table.addGeometricMeans();
      return table;
    }
  }

  private QueryTimes measure(Engine engine, Forks forks, Path folder) throws Exception {
    AdHocRuns job =
        new AdHocRuns(engine, folder.toString(), options.scale, options.queries, rounds);
    int heap = TpchBenchmark.seraiHeap(options.scale);
    return Serialized.kept(
        folder.resolve(
            "adhoc-%s-%x.%s"
                .formatted(options.scale, options.queries.toString().hashCode(), engine.title)),
        QueryTimes.class,
        () -> engine == Engine.SERAI ? forks.runSerai(job, heap) : forks.runPeer(job, heap));
  }
}
