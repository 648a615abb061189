package io.serai.benchmarks.capture;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Inserts all orders in one transaction, and updates or deletes each in another, while a second
 * source commits and a reader reads.
 */
record LargeTransactions(int rows, boolean hasKey) implements Job<List<LargeTransactions.Outcome>> {
  private static final Duration PAUSE = Duration.ofMillis(100);

  private static final String REVENUE =
      "revenue AS SELECT region, count(*) AS orders, sum(amount) AS amount FROM sale GROUP BY region";

  private static final String REVENUES =
      "SELECT string_agg(region || ' ' || orders || ' ' || amount, ',' ORDER BY region) FROM revenue";

  private static final String UPDATES_AND_DELETES =
      """
      DELETE FROM orders WHERE id % 3 = 0;
      UPDATE orders SET amount = amount + 1, customer_id = (customer_id + 7) % 10000, status = 'sent'
      """;

  /** All in seconds. */
  record Outcome(
      String name, double atSource, double inWarehouse, double slowestCommit, double slowestRead)
      implements Serializable {}

  @Override
  public List<Outcome> run() throws IOException, SQLException {
    try (PostgresServer server = Shop.startServer();
        Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      Shop shop = Shop.create(server);
      if (!hasKey) {
        shop.execute("ALTER TABLE orders DROP CONSTRAINT orders_pkey");
      }
      shop.execute("CREATE VIEW " + REVENUE);
      shop.followIn(warehouse);
      warehouse.execute("CREATE MATERIALIZED VIEW " + REVENUE);
      Shop other = Shop.create(server);
      other.attachTo(warehouse, "other");
      warehouse.execute("SYNC");
      return List.of(
          measure("inserts", Shop.INSERT.formatted(rows), shop, other, warehouse),
          measure("updates and deletes", UPDATES_AND_DELETES, shop, other, warehouse));
    }
  }

  private static Outcome measure(
      String name, String transaction, Shop shop, Shop other, Warehouse warehouse)
      throws SQLException {
    double atSource = Seconds.of(() -> shop.execute(transaction));
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Double> commits =
        slowest(
            done,
            () -> {
              other.execute(Shop.INSERT.formatted(1));
              warehouse.execute("SYNC other");
            });
    CompletableFuture<Double> reads = slowest(done, () -> warehouse.execute(REVENUES));
    double inWarehouse =
        Seconds.of(
            () -> {
              warehouse.execute("SYNC");
              warehouse.execute(REVENUES);
            });
    done.set(true);
    Outcome outcome = new Outcome(name, atSource, inWarehouse, commits.join(), reads.join());
    shop.check(warehouse);
    shop.compare(warehouse, REVENUES);
    System.err.println(outcome);
    return outcome;
  }

  private static CompletableFuture<Double> slowest(AtomicBoolean done, Runnable work) {
    return CompletableFuture.supplyAsync(
        () -> {
          double slowest = 0;
          while (!done.get()) {
            slowest = Math.max(slowest, Seconds.of(work));
            Uninterruptibles.sleepUninterruptibly(PAUSE);
          }
          return slowest;
        },
        task -> new Thread(task).start());
  }
}
