package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import java.util.List;
import picocli.CommandLine.Option;

/** One change with {@code keep = 'nothing'}, beside PostgreSQL's REFRESH MATERIALIZED VIEW. */
public final class NothingBenchmark implements Benchmark {
  private final TpchBenchmark options;

  @Option(
      names = "--refresh-limit",
      description = "keep: the seconds after which REFRESH is stopped.")
  int refreshLimit = 30;

  public NothingBenchmark(TpchBenchmark options) {
    this.options = options;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      String folder = options.folder(scratch).toString();
      return table(
          forks.runSerai(
              new NothingRuns(folder, options.scale, options.queries, refreshLimit),
              TpchBenchmark.seraiHeap(options.scale)));
    }
  }

  private MarkdownTable table(List<NothingRuns.Run> runs) {
    MarkdownTable table =
        new MarkdownTable(
            "1,000 changes with nothing kept, TPC-H at scale " + options.scale, "view");
    for (NothingRuns.Run run : runs) {
      String row = run.query().toString();
      table.put(row, "changed table", Gap.largestTable(run.query()).sqlName());
      table.put(row, "REFRESH, ms", 1e3 * run.refreshSeconds(), 0);
      table.put(row, "Serai, ms", 1e3 * run.timed().seconds(), 0);
      table.putRatio(row, "faster", run.refreshSeconds() / run.timed().seconds());
      table.put(row, "queries for 10 rows", (double) run.few().queries(), 0);
      table.put(row, "for 1,000", (double) run.timed().queries(), 0);
      table.put(row, "for 100,000", (double) run.many().queries(), 0);
      table.put(row, "100,000 rows, ms", 1e3 * run.many().seconds(), 0);
    }
    table.addGeometricMeans();
    return table;
  }
}
