package io.serai.benchmarks.capture;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Times psql's COPY into nothing, and Serai from CREATE SOURCE until the rows are durable and can
 * be read. Each reads the table twice, and the better time counts.
 */
record FirstLoads(List<TableKind> tables, List<Integer> sizes) implements Job<List<Race>> {
  private static final int RUNS = 2;

  /** The count of the rows, and for each column a sum that depends on all its values. */
  private static final String DIGEST =
      """
      SELECT 'SELECT count(*)' || string_agg(format(' || '' '' || %s', format(
               CASE WHEN atttypid IN ('int4'::regtype, 'int8'::regtype, 'numeric'::regtype)
                      THEN 'sum(%I)'
                    WHEN attlen < 0 THEN 'sum(length(%I))'
                    ELSE 'max(%I::text)' END, attname)), '')
      FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum BETWEEN 1 AND 16
      """;

  @Override
  public List<Race> run() throws IOException, SQLException {
    List<Race> races = new ArrayList<>();
    try (PostgresServer server = Shop.startServer()) {
      for (int size : sizes) {
        for (TableKind table : tables) {
          races.add(race(new Shop(server, server.createDatabase("load")), table, size));
          System.err.println(races.get(races.size() - 1));
        }
      }
    }
    return races;
  }

  private static Race race(Shop shop, TableKind table, int size) throws IOException, SQLException {
    int rows = table.rowsFor(size);
    shop.execute(table.creation(rows), "VACUUM ANALYZE t", "CHECKPOINT");
    ProcessBuilder copy =
        shop.server()
            .client("psql", shop.database(), "-X", "-o", "/dev/null", "-c", "COPY t TO STDOUT");
    double serai = Double.MAX_VALUE;
    double peer = Double.MAX_VALUE;
    for (int run = 1; run <= RUNS; run++) {
      peer = Math.min(peer, Seconds.of(() -> PostgresPrograms.run(copy)));
      serai = Math.min(serai, load(shop, run == RUNS));
    }
    shop.server().execute("postgres", "DROP DATABASE " + shop.database() + " WITH (FORCE)");
    return new Race(table.description(), rows, serai, peer);
  }

  private static double load(Shop shop, boolean checks) throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      double seconds =
          Seconds.of(
              () -> {
                shop.attachTo(warehouse);
                warehouse.execute("SELECT * FROM shop.t LIMIT 1");
              });
      if (checks) {
        warehouse.execute("CREATE VIEW t AS SELECT * FROM shop.t");
        shop.compare(warehouse, shop.text(DIGEST) + " FROM t");
      }
      warehouse.execute("DROP SOURCE shop CASCADE");
      return seconds;
    }
  }
}
