package io.serai.benchmarks.startable;

import io.serai.acceptance.ssb.SsbData;
import io.serai.acceptance.ssb.SsbQuery;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.DuckDb;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.benchmarks.run.Scratch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The Star Schema Benchmark on a Startable, beside the star itself in Serai and in DuckDB. */
public final class StartableBenchmark implements Benchmark {
  @Option(names = "--startable-scale", description = "startable: the scale factor.")
  double scale = 2;

  @Option(names = "--startable-rounds", description = "startable: how often the queries are run.")
  int rounds = 5;

  private record InDuckDb(double scale, int rounds) implements Job<QueryTimes> {
    @Override
    public QueryTimes run() throws IOException, SQLException {
      try (Scratch scratch = Scratch.create();
          Connection connection = DuckDb.open()) {
        new SsbData(scale).loadDuckDb(connection, scratch.folder());
        return QueryTimes.of(connection, StartableRuns.texts(SsbQuery::sql), rounds);
      }
    }
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    int heap = (int) Math.ceil(2 + 3 * scale);
    StartableRuns.Results serai = forks.runSerai(new StartableRuns(scale, rounds), heap);
    QueryTimes duckDb = withPeers ? forks.runPeer(new InDuckDb(scale, rounds), 2) : null;
    if (duckDb != null) {
      serai.startable().requireAnswersOf(duckDb, "The Startable and DuckDB");
    }
    MarkdownTable upkeep = new MarkdownTable("A Startable at scale " + scale, "measure");
    serai.figures().forEach((what, figure) -> upkeep.put(what, "result", figure));
    System.out.println("\n" + upkeep);
    return table(serai, duckDb);
  }

  private MarkdownTable table(StartableRuns.Results serai, @Nullable QueryTimes duckDb) {
    MarkdownTable table = new MarkdownTable("SSB queries at scale " + scale + ", in ms", "query");
    for (SsbQuery query : SsbQuery.ALL) {
      String row = query.toString();
      double millis = serai.startable().millis(row);
      table.put(row, "Startable, first run", serai.startable().firstMillis(row), 0);
      table.put(row, "Startable", millis, 2);
      compare(table, row, "star join", serai.star(), millis);
      compare(table, row, "unordered", serai.unordered(), millis);
      if (duckDb != null) {
        compare(table, row, "DuckDB", duckDb, millis);
      }
    }
    table.addGeometricMeans();
    return table;
  }

  private static void compare(
      MarkdownTable table, String row, String title, QueryTimes other, double millis) {
    table.put(row, title, other.millis(row), 1);
    table.putRatio(row, title + " / Startable", other.millis(row) / millis);
  }
}
