package io.serai.benchmarks.capture;

import static java.util.Objects.requireNonNull;

import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** What a vault adds to catching up with PostgreSQL, for large transactions and for small ones. */
public final class VaultBacklogBenchmark implements Benchmark {
  private static final int HEAP_GIGABYTES = 4;

  /** An update of one row takes about as long as this many inserts in bulk. */
  private static final int INSERTS_FOR_AN_UPDATE = 10;

  @Option(
      names = "--vault-backlog-rows",
      description = "vault: the inserts in its backlog, in whole thousands; 0 for none.")
  int wantedRows = 1_000_000;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws Exception {
    int rows = wantedRows / Shop.ROWS_PER_TRANSACTION * Shop.ROWS_PER_TRANSACTION;
    MarkdownTable table =
        new MarkdownTable("A PostgreSQL backlog, in rows a second", "transactions");
    for (boolean updates : rows == 0 ? List.<Boolean>of() : List.of(false, true)) {
      String row = updates ? "1 update each" : Shop.ROWS_PER_TRANSACTION + " inserts each";
      int changed = updates ? rows / INSERTS_FOR_AN_UPDATE : rows;
      table.put(row, "rows", changed, 0);
      for (boolean hasVault : List.of(false, true)) {
        double seconds = forks.runSerai(new Loading(rows, updates, hasVault), HEAP_GIGABYTES);
        table.put(row, hasVault ? "with a vault" : "without", changed / seconds, 0);
      }
    }
    return table;
  }

  private record Loading(int rows, boolean updates, boolean hasVault) implements Backlog {
    @Override
    public double catchUp(Shop shop, int orders) throws IOException {
      int changed = updates ? orders / INSERTS_FOR_AN_UPDATE : orders;
      shop.execute(
          "ALTER TABLE orders ADD FOREIGN KEY (customer_id) REFERENCES customer",
          "ALTER DATABASE " + shop.database() + " SET synchronous_commit = off");
      try (Scratch scratch = Scratch.create();
          Warehouse warehouse = Warehouse.open(scratch.folder())) {
        shop.addOrders(updates ? Shop.ROWS_PER_TRANSACTION : 0);
        shop.attachTo(warehouse);
        warehouse.execute(hasVault ? "CREATE VAULT dv FROM shop" : "SYNC");
        warehouse.execute("ALTER SOURCE shop PAUSE");
        if (updates) {
          shop.execute(
              """
              DO $$ BEGIN FOR i IN 1..%d LOOP
                UPDATE orders SET amount = amount + 1 WHERE id = 1 + i %% %d; COMMIT;
              END LOOP; END $$"""
                  .formatted(changed, Shop.ROWS_PER_TRANSACTION),
              "CHECKPOINT");
        } else {
          shop.addOrders(changed);
        }
        long start = System.nanoTime();
        warehouse.execute("ALTER SOURCE shop RESUME");
        warehouse.execute("SYNC");
        double seconds = (System.nanoTime() - start) / 1e9;
        check(warehouse, changed);
        warehouse.execute("DROP SOURCE shop CASCADE");
        return seconds;
      }
    }

    private void check(Warehouse warehouse, long changed) {
      long before = updates ? Shop.ROWS_PER_TRANSACTION : 0;
      long expected = before + (hasVault || !updates ? changed : 0);
      String table = hasVault ? "dv.sat_orders" : "shop.orders";
      long found =
          requireNonNull(warehouse.execute("SELECT count(*) FROM " + table).value(Long.class));
      if (found != expected) {
        throw new IllegalStateException(table + " has " + found + " rows instead of " + expected);
      }
    }
  }
}
