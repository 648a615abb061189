package io.serai.benchmarks.capture;

import com.google.common.math.Quantiles;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** From a commit at the source to a view's change, beside PostgreSQL's own replication. */
public final class LatencyBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 2;
  private static final List<Map.Entry<String, Integer>> PERCENTILES =
      List.of(Map.entry("median", 50), Map.entry("p90", 90), Map.entry("p99", 99));

  @Option(names = "--rate", description = "latency: transactions a second.")
  int rate = 500;

  @Option(names = "--seconds", description = "latency: how long to measure.")
  int seconds = 20;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table =
        new MarkdownTable(
            "Milliseconds from commit to change, at " + rate + " transactions a second",
            "follower");
    Load load = new Load(rate, seconds);
    double[] serai = forks.runSerai(new SeraiLatency(load), HEAP_GIGABYTES);
    addRow(table, "Serai, a durable join view", serai);
    if (withPeers) {
      double[] postgres = forks.runPeer(new ReplicaLatency(load), HEAP_GIGABYTES);
      addRow(table, "PostgreSQL's logical replication, the bare table", postgres);
      for (Map.Entry<String, Integer> column : PERCENTILES) {
        double ratio =
            percentile(serai, column.getValue()) / percentile(postgres, column.getValue());
        table.putRatio("Serai / PostgreSQL", column.getKey(), ratio);
      }
    }
    return table;
  }

  private static void addRow(MarkdownTable table, String follower, double[] milliseconds) {
    for (Map.Entry<String, Integer> column : PERCENTILES) {
      table.put(follower, column.getKey(), percentile(milliseconds, column.getValue()), 2);
    }
  }

  private static double percentile(double[] values, int percent) {
    return Quantiles.percentiles().index(percent).compute(values);
  }
}
