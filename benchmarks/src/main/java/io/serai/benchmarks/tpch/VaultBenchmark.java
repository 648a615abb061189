package io.serai.benchmarks.tpch;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import picocli.CommandLine.Option;

/** CREATE VAULT over TPC-H, beside the same rows from INSERT … SELECT in PostgreSQL. */
public final class VaultBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 4;

  @Option(names = "--vault-scale", description = "vault: the scale of TPC-H.")
  double scale = 1;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    VaultLoads.Times times = forks.runSerai(new VaultLoads(scale, withPeers), HEAP_GIGABYTES);
    MarkdownTable table = new MarkdownTable("A vault of TPC-H at scale " + scale, "load");
    table.put("Serai, CREATE VAULT", "rows", (double) times.rows(), 0);
    table.put("Serai, CREATE VAULT", "seconds", times.serai(), 2);
    times
        .peers()
        .forEach(
            (name, seconds) -> {
              table.put(name, "rows", (double) times.rows(), 0);
              table.put(name, "seconds", seconds, 2);
              table.putRatio(name, "Serai is faster by", seconds / times.serai());
            });
    return table;
  }
}
