package io.serai.benchmarks.capture;

import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.sql.SQLException;

/** Timed from resuming the source, connection included, until the view can be read. */
record SeraiBacklog(int rows) implements Backlog {
  @Override
  public double catchUp(Shop shop, int orders) throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      shop.followIn(warehouse);
      warehouse.execute("ALTER SOURCE shop PAUSE");
      shop.addOrders(orders);

      long start = System.nanoTime();
      warehouse.execute("ALTER SOURCE shop RESUME");
      warehouse.execute("SYNC");
      warehouse.execute("SELECT * FROM sale LIMIT 1");
      double seconds = (System.nanoTime() - start) / 1e9;

      shop.check(warehouse);
      warehouse.execute("DROP SOURCE shop CASCADE");
      return seconds;
    }
  }
}
