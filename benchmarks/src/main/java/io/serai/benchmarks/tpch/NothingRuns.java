package io.serai.benchmarks.tpch;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Quantiles;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.run.Serialized;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Each view over a source of which nothing is kept. Results that the folder has are not repeated.
 */
record NothingRuns(String folder, double scale, List<Query> queries, int refreshLimitSeconds)
    implements Job<List<NothingRuns.Run>> {
  static final int FEW = 10;
  static final int TIMED = 1000;
  static final int MANY = 100_000;

  private static final int REPEATS = 5;
  private static final String QUERY_CANCELED = "57014";

  record Change(double seconds, long queries) implements Serializable {}

  /** The refresh is that of PostgreSQL, and is the limit if it took longer. */
  record Run(Query query, double refreshSeconds, Change few, Change timed, Change many)
      implements Serializable {}

  @Override
  public List<Run> run() throws IOException, SQLException {
    try (TpchDatabase database = new TpchDatabase(Path.of(folder), scale)) {
      List<Run> runs = new ArrayList<>();
      for (Query query : queries) {
        Path file = Path.of(folder, query + "-" + scale + ".nothing");
        if (!Files.exists(file)) {
          Run run = measure(database, query);
          System.err.println(run);
          Serialized.write(file, run);
        }
        runs.add(Serialized.read(file, Run.class));
      }
      return runs;
    }
  }

  private Run measure(TpchDatabase database, Query query) throws IOException, SQLException {
    try (Gap gap = new Gap(database, query, MANY / 2);
        Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      database.follow(warehouse, "nothing", query);
      Changes changes = new Changes(database, warehouse, query, gap);
      Change few = changes.make(FEW);
      changes.median(TIMED);
      Change timed = changes.median(TIMED);
      Change many = changes.make(MANY);
      double refresh = refresh(database, query);
      database.check(warehouse, refresh < refreshLimitSeconds ? "TABLE aside.answer" : query.sql());
      warehouse.execute("DROP SOURCE tpch CASCADE");
      return new Run(query, refresh, few, timed, many);
    }
  }

  /** The better of two. */
  private double refresh(TpchDatabase database, Query query) throws SQLException {
    database.execute(
        "DROP MATERIALIZED VIEW IF EXISTS aside.answer",
        "CREATE MATERIALIZED VIEW aside.answer AS " + query.sql() + " WITH NO DATA");
    double best = refreshLimitSeconds;
    try {
      for (int i = 0; i < 2; i++) {
        long start = System.nanoTime();
        database.execute(
            "SET LOCAL statement_timeout = '%ds'; REFRESH MATERIALIZED VIEW aside.answer"
                .formatted(refreshLimitSeconds));
        best = Math.min(best, (System.nanoTime() - start) / 1e9);
      }
    } catch (SQLException e) {
      if (!QUERY_CANCELED.equals(e.getSQLState())) {
        throw e;
      }
    }
    return best;
  }

  private record Changes(TpchDatabase database, Warehouse warehouse, Query query, Gap gap) {
    /** The median time, and the most queries. */
    Change median(int rows) throws SQLException {
      List<Change> changes = new ArrayList<>();
      for (int i = 0; i < REPEATS; i++) {
        changes.add(make(rows));
      }
      return new Change(
          Quantiles.median().compute(changes.stream().map(Change::seconds).toList()),
          changes.stream().mapToLong(Change::queries).max().orElseThrow());
    }

    /** Timed from the source's commit. The source counts the queries on its tables. */
    Change make(int rows) throws SQLException {
      gap.beginMove(rows);
      database.execute("SELECT aside.pg_stat_statements_reset()", "COMMIT");
      long start = System.nanoTime();
      TpchDatabase.catchUp(warehouse);
      double seconds = (System.nanoTime() - start) / 1e9;
      String tables = query.tables().stream().map(Table::sqlName).collect(joining("|"));
      return new Change(
          seconds,
          database.number(
              "SELECT coalesce(sum(calls), 0) FROM aside.pg_stat_statements WHERE query ~ 'FROM.*\\m(%s)\\M'"
                  .formatted(tables)));
    }
  }
}
