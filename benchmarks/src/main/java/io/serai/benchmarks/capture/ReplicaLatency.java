package io.serai.benchmarks.capture;

import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Job;
import java.util.List;

/**
 * A second PostgreSQL subscribes to the orders. One arrives when it is inserted there, which is
 * before its commit; and by default a subscription does not wait for the disk at all.
 */
record ReplicaLatency(Load load) implements Job<double[]> {
  private static final int MAX_POLLS = 600;
  private static final int POLL_MILLIS = 100;

  @Override
  public double[] run() throws Exception {
    try (PostgresServer source = Shop.startServer();
        PostgresServer target = Shop.startServer()) {
      Shop shop = Shop.create(source);
      shop.execute("CREATE PUBLICATION orders FOR TABLE orders");
      Shop replica = new Shop(target, target.createDatabase("replica"));
      replica.execute(
          Shop.ORDERS,
          "ALTER TABLE orders ADD arrived_at timestamptz DEFAULT clock_timestamp()",
          """
          CREATE SUBSCRIPTION orders CONNECTION 'host=%s port=%d user=%s dbname=%s'
          PUBLICATION orders WITH (copy_data = false, binary = true)
          """
              .formatted(PostgresServer.HOST, source.port(), PostgresServer.USER, shop.database()));
      load.run(shop);
      for (int poll = 0; poll < MAX_POLLS; poll++) {
        List<Long> arrivals = replica.numbers(Load.microseconds("arrived_at"));
        if (arrivals.size() == load.orders()) {
          return load.latencies(shop, arrivals::get);
        }
        Thread.sleep(POLL_MILLIS);
      }
      throw new IllegalStateException("The replica did not get every order:\n" + target.log());
    }
  }
}
