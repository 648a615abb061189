package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import picocli.CommandLine.Option;

/** What {@code keep = 'auxiliary'} stores and how fast it is, beside {@code keep = 'copy'}. */
public final class AuxiliaryBenchmark implements Benchmark {
  private final TpchBenchmark options;

  @Option(names = "--auxiliary-scale", description = "keep: the scale factor for auxiliary views.")
  double scale = 0.1;

  public AuxiliaryBenchmark(TpchBenchmark options) {
    this.options = options;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (Scratch scratch = Scratch.create()) {
      String folder = options.folder(scratch).toString();
      return table(
          forks.runSerai(
              new AuxiliaryRuns(folder, scale, options.queries), TpchBenchmark.seraiHeap(scale)));
    }
  }

  private MarkdownTable table(AuxiliaryRuns.Results results) {
    MarkdownTable table =
        new MarkdownTable("Auxiliary views beside a copy, TPC-H at scale " + scale, "view");
    for (AuxiliaryRuns.Pair pair : results.pairs()) {
      String row = pair.query().toString();
      double bytes = (double) pair.auxiliary().bytes();
      table.put(row, "copy, kB", (double) pair.copy().bytes() / 1e3, 0);
      table.put(row, "auxiliary, kB", bytes / 1e3, 0);
      table.putRatio(row, "smaller", (double) pair.copy().bytes() / bytes);
      table.putRatio(row, "smaller than all tables", (double) results.bytesOfAllTables() / bytes);
      table.put(row, "changes", (double) pair.copy().changes(), 0);
      table.put(row, "copy, s", pair.copy().seconds(), 2);
      table.put(row, "auxiliary, s", pair.auxiliary().seconds(), 2);
      table.putRatio(row, "faster", pair.copy().seconds() / pair.auxiliary().seconds());
    }
    table.addGeometricMeans();
    return table;
  }
}
