package io.serai.benchmarks.sink;

import static java.util.Objects.requireNonNull;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writing to PostgreSQL: a JDBC sink beside batches of one-row upserts. */
public final class SinkBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 2;

  @Option(names = "--sink-rows", description = "sink: the rows that each step writes.")
  int rows = 300_000;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    Map<Writing.Step, Double> serai = forks.runSerai(new SeraiWriting(rows), HEAP_GIGABYTES);
    Map<Writing.Step, Double> peer =
        withPeers ? forks.runPeer(new UpsertWriting(rows), HEAP_GIGABYTES) : null;
    return compare("A JDBC sink", rows, serai, "batched upserts", peer);
  }

  /** Takes the seconds for each step. */
  static MarkdownTable compare(
      String title,
      int rows,
      Map<Writing.Step, Double> serai,
      String peerName,
      @Nullable Map<Writing.Step, Double> peer) {
    MarkdownTable table = new MarkdownTable(title + ", in rows a second", "step");
    serai.forEach(
        (step, seconds) -> {
          table.put(step.title, "Serai", rows / seconds, 0);
          if (peer != null) {
            double its = requireNonNull(peer.get(step));
            table.put(step.title, peerName, rows / its, 0);
            table.putRatio(step.title, "Serai / " + peerName, its / seconds);
          }
        });
    return table;
  }
}
