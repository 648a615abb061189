package io.serai.benchmarks.sink;

import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** Timed from when the view holds a step's rows until PostgreSQL has committed them. */
record SeraiWriting(int rows) implements Writing {
  @Override
  public Map<Step, Double> write(PostgresServer server, String database, int count)
      throws IOException {
    Map<Step, Double> seconds = new EnumMap<>(Step.class);
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      createView(warehouse);
      for (Step step : Step.values()) {
        change(warehouse, step, count);
        server.execute(database, "CHECKPOINT");
        long start = System.nanoTime();
        if (step == Step.FIRST_LOAD) {
          // The long interval keeps each later step from starting before SYNC asks for it.
          warehouse.execute(
              "CREATE SINK out FROM sale TYPE jdbc WITH (url = '%s', username = '%s', interval = '1 h')"
                  .formatted(server.url(database), PostgresServer.USER));
        }
        warehouse.execute("SYNC out");
        seconds.put(step, (System.nanoTime() - start) / 1e9);
      }
    }
    return seconds;
  }

  static void createView(Warehouse warehouse) {
    warehouse.execute("CREATE TABLE orders (" + COLUMNS + ", PRIMARY KEY (id))");
    warehouse.execute("CREATE MATERIALIZED VIEW sale AS SELECT * FROM orders");
  }

  /** Returns once the view holds the step's rows. */
  static void change(Warehouse warehouse, Step step, int count) {
    warehouse.execute(
        "INSERT INTO orders "
            + step.query(count)
            + " ON CONFLICT (id) DO UPDATE SET total = excluded.total");
    warehouse.execute("SELECT * FROM sale LIMIT 1");
  }
}
