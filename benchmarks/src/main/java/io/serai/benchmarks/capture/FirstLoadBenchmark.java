package io.serai.benchmarks.capture;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.util.List;
import picocli.CommandLine.Option;

/** The first load of a PostgreSQL source, beside a COPY whose output is discarded. */
public final class FirstLoadBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 4;

  @Option(
      names = "--first-load-rows",
      split = ",",
      description = "firstload: the rows of the narrow tables. The others have fewer.")
  List<Integer> sizes = List.of(500_000, 5_000_000);

  @Option(names = "--first-load-tables", split = ",", description = "firstload: the tables.")
  List<TableKind> tables = List.of(TableKind.values());

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    MarkdownTable table = new MarkdownTable("The first load of a source, in seconds", "table");
    for (Race race : forks.runSerai(new FirstLoads(tables, sizes), HEAP_GIGABYTES)) {
      race.addTo(table, "COPY");
    }
    table.addGeometricMeans();
    return table;
  }
}
