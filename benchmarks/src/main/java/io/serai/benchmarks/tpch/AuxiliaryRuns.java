package io.serai.benchmarks.tpch;

import com.google.common.io.MoreFiles;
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

/** Each view over a copy and over auxiliary views. Results that the folder has are not repeated. */
record AuxiliaryRuns(String folder, double scale, List<Query> queries)
    implements Job<AuxiliaryRuns.Results> {
  private static final int CHANGES_PER_TRANSACTION = 1000;
  private static final int MOST_CHANGES = 200_000;

  record Run(long bytes, long changes, double seconds) implements Serializable {
    Run orIfFaster(Run other) {
      return other.seconds < seconds ? other : this;
    }
  }

  record Pair(Query query, Run copy, Run auxiliary) implements Serializable {}

  record Results(long bytesOfAllTables, List<Pair> pairs) implements Serializable {}

  @Override
  public Results run() throws IOException, SQLException {
    try (TpchDatabase database = new TpchDatabase(Path.of(folder), scale)) {
      long bytesOfAllTables = copyAllTables(database);
      List<Pair> pairs = new ArrayList<>();
      boolean isWarm = false;
      for (Query query : queries) {
        Path file = Path.of(folder, query + "-" + scale + ".auxiliary");
        if (!Files.exists(file)) {
          if (!isWarm) {
            measure(database, query);
            isWarm = true;
          }
          Pair pair = measure(database, query);
          System.err.println(pair);
          Serialized.write(file, pair);
        }
        pairs.add(Serialized.read(file, Pair.class));
      }
      return new Results(bytesOfAllTables, pairs);
    }
  }

  private static long copyAllTables(TpchDatabase database) throws IOException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      database.attach(warehouse, "copy", List.of(Table.values()));
      long bytes = bytesAfterCheckpoint(warehouse, scratch.folder());
      warehouse.execute("DROP SOURCE tpch");
      return bytes;
    }
  }

  /** The better of two for each mode. Each goes first once, since later runs are warmer. */
  private static Pair measure(TpchDatabase database, Query query) throws IOException, SQLException {
    Run copy = measure(database, query, "copy");
    Run auxiliary = measure(database, query, "auxiliary");
    auxiliary = auxiliary.orIfFaster(measure(database, query, "auxiliary"));
    copy = copy.orIfFaster(measure(database, query, "copy"));
    return new Pair(query, copy, auxiliary);
  }

  /** The backlog is timed from resuming the source until the view can be read. */
  private static Run measure(TpchDatabase database, Query query, String keep)
      throws IOException, SQLException {
    long rows = database.number("SELECT count(*) FROM " + Gap.largestTable(query).sqlName());
    long transactions = Math.min(rows, MOST_CHANGES) / CHANGES_PER_TRANSACTION;
    try (Gap gap = new Gap(database, query, CHANGES_PER_TRANSACTION / 2);
        Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      database.follow(warehouse, keep, query);
      long bytes = bytesAfterCheckpoint(warehouse, scratch.folder());
      warehouse.execute("ALTER SOURCE tpch PAUSE");
      for (int i = 0; i < transactions; i++) {
        gap.beginMove(CHANGES_PER_TRANSACTION);
        database.execute("COMMIT");
      }

      long start = System.nanoTime();
      warehouse.execute("ALTER SOURCE tpch RESUME");
      TpchDatabase.catchUp(warehouse);
      double seconds = (System.nanoTime() - start) / 1e9;

      database.check(warehouse, query.sql());
      warehouse.execute("DROP SOURCE tpch CASCADE");
      return new Run(bytes, transactions * CHANGES_PER_TRANSACTION, seconds);
    }
  }

  private static long bytesAfterCheckpoint(Warehouse warehouse, Path data) throws IOException {
    warehouse.execute("CHECKPOINT");
    long bytes = 0;
    for (Path file : MoreFiles.fileTraverser().breadthFirst(data)) {
      bytes += Files.isRegularFile(file) ? Files.size(file) : 0;
    }
    return bytes;
  }
}
