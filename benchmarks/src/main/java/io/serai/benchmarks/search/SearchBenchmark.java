package io.serai.benchmarks.search;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Keyword search through JDBC, beside ILIKE in Serai and in PostgreSQL. */
public final class SearchBenchmark implements Benchmark {
  private static final List<String> TEXTS = List.of("mortgage", "fixed rate", "overdraft");
  private static final int SEARCHES = 21;

  @Option(names = "--search-rows", description = "search: the size of the table.")
  int rows = 5_000_000;

  @Option(names = "--ilike-runs", description = "search: how often each ILIKE is timed.")
  int runs = 3;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws SQLException {
    MarkdownTable table =
        new MarkdownTable(
            "Median milliseconds to count the matches among %,d rows".formatted(rows), "text");
    try (SeraiProcess server = SeraiProcess.start(List.of("-Xmx2g"), Map.of());
        Connection serai = server.connect()) {
      Notes.load(serai, rows);
      Notes.execute(serai, "CHECKPOINT");
      double build = Notes.millis(serai, Notes.search(TEXTS.get(0)));
      Map<String, Double> searches = new HashMap<>();
      for (String text : TEXTS) {
        table.put(text, "rows found", server.query(Notes.search(text)).get(0));
        double millis = median(serai, Notes.search(text), SEARCHES);
        searches.put(text, millis);
        table.put(text, "search", millis, 1);
      }
      table.put("first search, with the build", "search", build, 0);
      compare("Serai", serai, serai, searches, table);
      if (withPeers) {
        try (PostgresServer peer =
                PostgresServer.start(Map.of("shared_buffers", "1GB", "fsync", "off"));
            Connection postgres = peer.connect(peer.createDatabase("search"))) {
          Notes.loadForReading(postgres, rows);
          compare("PostgreSQL", postgres, serai, searches, table);
        }
      }
    }
    return table;
  }

  private void compare(
      String name,
      Connection engine,
      Connection serai,
      Map<String, Double> searches,
      MarkdownTable table)
      throws SQLException {
    for (String text : TEXTS) {
      String ilike = "SELECT count(*) FROM notes WHERE note ILIKE '%" + text + "%'";
      if (!SeraiProcess.query(engine, ilike)
          .equals(SeraiProcess.query(serai, Notes.search(text)))) {
        throw new IllegalStateException("the answers differ for " + text + " in " + name);
      }
      double millis = median(engine, ilike, runs);
      table.put(text, "ILIKE in " + name, millis, 0);
      table.putRatio(text, "search against " + name, millis / requireNonNull(searches.get(text)));
    }
  }

  private static double median(Connection connection, String sql, int times) throws SQLException {
    List<Double> millis = new ArrayList<>();
    for (int i = 0; i < times; i++) {
      millis.add(Notes.millis(connection, sql));
    }
    return Quantiles.median().compute(millis);
  }
}
