package io.serai.benchmarks.capture;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.List;
import picocli.CommandLine.Option;

/** One transaction of a PostgreSQL source that is much larger than the heap. */
public final class TransactionBenchmark implements Benchmark {
  @Option(names = "--transaction-rows", description = "transaction: the rows that each changes.")
  int rows = 10_000_000;

  @Option(
      names = "--transaction-heap",
      paramLabel = "MB",
      description = "transaction: the heap, which by default is that of --memory 1GB.")
  int heap = 819;

  @Option(
      names = "--transaction-keyed",
      arity = "1",
      split = ",",
      description = "transaction: whether the table has a key.")
  List<Boolean> keyed = List.of(true, false);

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table =
        new MarkdownTable(
            "One source transaction of %,d rows in a heap of %d MB, in seconds"
                .formatted(rows, heap),
            "transaction");
    for (boolean hasKey : keyed) {
      for (LargeTransactions.Outcome outcome :
          forks.runSerai(
              new LargeTransactions(rows, hasKey), heap, List.of("-XX:+ExitOnOutOfMemoryError"))) {
        String row = outcome.name() + (hasKey ? ", with a key" : ", without a key");
        table.put(row, "in PostgreSQL", outcome.atSource(), 1);
        table.put(row, "from there into the views", outcome.inWarehouse(), 1);
        table.put(row, "slowest commit of another source", outcome.slowestCommit(), 2);
        table.put(row, "slowest read", outcome.slowestRead(), 2);
      }
    }
    return table;
  }
}
