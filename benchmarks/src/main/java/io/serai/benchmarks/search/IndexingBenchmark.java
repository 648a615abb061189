package io.serai.benchmarks.search;

import com.google.common.math.Quantiles;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Option;

/** What the search index costs a writer who never rests, with a view to maintain. */
public final class IndexingBenchmark implements Benchmark {
  private static final int ROWS = 200_000;
  private static final int WARM_UP_SECONDS = 12;

  @Option(names = "--write-seconds", description = "indexing: how long each writer goes on.")
  int seconds = 17;

  @Option(names = "--write-rows", description = "indexing: the rows that a transaction replaces.")
  int batch = 100;

  private int nextId;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws SQLException {
    MarkdownTable table =
        new MarkdownTable(
            "Replacing the oldest of %,d rows, %,d in a transaction".formatted(ROWS, batch),
            "search index");
    try (SeraiProcess server = SeraiProcess.start(List.of("-Xmx2g"), Map.of());
        Connection serai = server.connect()) {
      Notes.load(serai, ROWS);
      nextId = ROWS;
      Notes.execute(
          serai,
          "CREATE MATERIALIZED VIEW branches AS SELECT branch, count(*), max(note) FROM notes GROUP BY 1");
      write(serai, WARM_UP_SECONDS);
      measure("none, before", serai, table);
      Notes.execute(serai, Notes.search("mortgage"));
      measure("built", serai, table);
      table.put("built", "next search, ms", Notes.millis(serai, Notes.search("mortgage")), 0);
      Notes.execute(serai, "PURGE ARCHIVE");
      measure("none, after", serai, table);
    }
    return table;
  }

  private void measure(String name, Connection serai, MarkdownTable table) throws SQLException {
    List<Double> millis = write(serai, seconds);
    table.put(name, "rows a second", (double) millis.size() * batch / seconds, 0);
    table.put(name, "median ms", Quantiles.median().compute(millis), 2);
    table.put(name, "99th percentile", Quantiles.percentiles().index(99).compute(millis), 2);
  }

  private List<Double> write(Connection serai, int forSeconds) throws SQLException {
    List<Double> millis = new ArrayList<>();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(forSeconds);
    String sql = "DELETE FROM notes WHERE id BETWEEN ? AND ?; " + Notes.insert("?", "?");
    try (PreparedStatement replace = serai.prepareStatement(sql)) {
      for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
        replace.setInt(1, nextId - ROWS);
        replace.setInt(2, nextId - ROWS + batch - 1);
        replace.setInt(3, nextId);
        replace.setInt(4, nextId + batch - 1);
        replace.execute();
        millis.add((System.nanoTime() - start) / 1e6);
        nextId += batch;
      }
    }
    return millis;
  }
}
