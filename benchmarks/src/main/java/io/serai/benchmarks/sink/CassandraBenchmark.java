package io.serai.benchmarks.sink;

import io.serai.acceptance.CassandraServer;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.Map;
import picocli.CommandLine.Option;

/** Writing to Cassandra: a sink beside a loop of asynchronous inserts. */
public final class CassandraBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 2;

  @Option(names = "--cassandra-rows", description = "cassandra: the rows that each step writes.")
  int rows = 100_000;

  @Option(
      names = "--cassandra-partition",
      description = "cassandra: region for 25 partitions, or id for one to each row.")
  String partition = "region";

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    try (CassandraServer server = CassandraServer.forMeasuring()) {
      Map<Writing.Step, Double> serai =
          forks.runSerai(
              new CassandraWriting(true, partition, rows, server.port()), HEAP_GIGABYTES);
      Map<Writing.Step, Double> peer =
          withPeers
              ? forks.runSerai(
                  new CassandraWriting(false, partition, rows, server.port()), HEAP_GIGABYTES)
              : null;
      return SinkBenchmark.compare("A Cassandra sink", rows, serai, "driver loop", peer);
    }
  }
}
