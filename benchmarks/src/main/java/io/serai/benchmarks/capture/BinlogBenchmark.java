package io.serai.benchmarks.capture;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import picocli.CommandLine.Option;

/** Catching up with MariaDB: Serai into a durable table, Debezium into nothing. */
public final class BinlogBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 4;

  @Option(names = "--binlog-rows", description = "binlog: the size of the backlog.")
  int wantedRows = 1_000_000;

  @Option(names = "--binlog-transaction", description = "binlog: the rows in a transaction.")
  int transactionRows = 1_000;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    int transactions = Math.max(1, wantedRows / transactionRows);
    int rows = transactions * transactionRows;
    MarkdownTable table =
        new MarkdownTable(
            "A MariaDB backlog, " + transactionRows + " rows to a transaction", "reader");
    double serai = forks.runSerai(new SeraiBinlog(transactions, transactionRows), HEAP_GIGABYTES);
    addRow(table, "Serai, into a durable table", rows, serai);
    if (withPeers) {
      double debezium =
          forks.runPeer(new DebeziumBinlog(transactions, transactionRows), HEAP_GIGABYTES);
      addRow(table, "Debezium's embedded engine, reading only", rows, debezium);
      table.putRatio("Serai / Debezium", "rows a second", debezium / serai);
    }
    return table;
  }

  private static void addRow(MarkdownTable table, String reader, int rows, double seconds) {
    table.put(reader, "rows", rows, 0);
    table.put(reader, "seconds", seconds, 2);
    table.put(reader, "rows a second", rows / seconds, 0);
  }
}
