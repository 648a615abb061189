package io.serai.benchmarks.capture;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.List;
import picocli.CommandLine.Option;

/** Catching up with PostgreSQL: Serai into a durable join view, and its peers into nothing. */
public final class BacklogBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 4;

  @Option(
      names = "--backlog-rows",
      split = ",",
      description = "backlog: its sizes, in whole thousands.")
  List<Integer> wantedRows = List.of(100_000, 1_000_000);

  @Option(names = "--backlog-kinds", split = ",", description = "backlog: what it consists of.")
  List<SeraiBacklog.Kind> kinds = List.of(SeraiBacklog.Kind.values());

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    List<Integer> sizes = wantedRows.stream().map(Shop::inWholeTransactions).toList();
    MarkdownTable table = new MarkdownTable("A PostgreSQL backlog, in seconds", "backlog");
    for (SeraiBacklog.Kind kind : kinds) {
      for (Race race : forks.runSerai(new SeraiBacklog(kind, sizes), HEAP_GIGABYTES)) {
        String row = race.addTo(table, "pg_recvlogical");
        if (withPeers && kind == SeraiBacklog.Kind.INSERTS) {
          double debezium = forks.runPeer(new DebeziumBacklog(race.rows()), HEAP_GIGABYTES);
          table.put(row, "Debezium", debezium, 2);
          table.putRatio(row, "Debezium's time / Serai's", debezium / race.serai());
        }
      }
    }
    return table;
  }
}
