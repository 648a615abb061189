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
 * Serai and then {@code pg_recvlogical} read the same backlog, each through its own slot. Serai is
 * timed from resuming the source, connection included, until the view can be read.
 */
record SeraiBacklog(Kind kind, List<Integer> sizes) implements Job<List<Race>> {
  private static final String DROP_SLOT =
      """
      DO $$ BEGIN
        WHILE (SELECT active FROM pg_replication_slots WHERE slot_name = 'peer') LOOP
          PERFORM pg_sleep(0.01);
        END LOOP;
        PERFORM pg_drop_replication_slot('peer');
      END $$
      """;

  /** What waits in the log. */
  enum Kind {
    INSERTS("inserts, 1,000 to a transaction"),
    UPDATES("updates, 1,000 to a transaction"),
    SINGLES("inserts, one to a transaction");

    private final String description;

    Kind(String description) {
      this.description = description;
    }
  }

  /** Warms up on half the last size. */
  @Override
  public List<Race> run() throws IOException, SQLException {
    try (PostgresServer server = Shop.startServer()) {
      race(Shop.create(server), Shop.inWholeTransactions(sizes.get(sizes.size() - 1) / 2));
      List<Race> races = new ArrayList<>();
      for (int rows : sizes) {
        System.gc();
        races.add(race(Shop.create(server), rows));
      }
      return races;
    }
  }

  private Race race(Shop shop, int rows) throws IOException, SQLException {
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      shop.addOrders(kind == Kind.UPDATES ? rows : 0);
      shop.followIn(warehouse);
      warehouse.execute("ALTER SOURCE shop PAUSE");
      shop.execute("SELECT pg_create_logical_replication_slot('peer', 'pgoutput')");
      switch (kind) {
        case INSERTS -> shop.addOrders(rows);
        case UPDATES -> shop.updateOrders(rows);
        case SINGLES -> shop.addOrdersSingly(rows);
      }
      ProcessBuilder receiver = receiver(shop);

      double serai =
          Seconds.of(
              () -> {
                warehouse.execute("ALTER SOURCE shop RESUME");
                warehouse.execute("SYNC");
                warehouse.execute("SELECT * FROM sale LIMIT 1");
              });
      shop.check(warehouse);
      double peer = Seconds.of(() -> PostgresPrograms.run(receiver));

      warehouse.execute("DROP SOURCE shop CASCADE");
      shop.execute(DROP_SLOT);
      return new Race(kind.description, rows, serai, peer);
    }
  }

  /** It reads Serai's publication, with Serai's options, up to the present end of the log. */
  private static ProcessBuilder receiver(Shop shop) throws SQLException {
    return shop.server()
        .client(
            "pg_recvlogical",
            shop.database(),
            "--dbname=" + shop.database(),
            "--slot=peer",
            "--start",
            "--no-loop",
            "--file=/dev/null",
            "--fsync-interval=0",
            "--endpos=" + shop.text("SELECT pg_current_wal_flush_lsn()"),
            "--option=proto_version=1",
            "--option=messages=true",
            "--option=publication_names=" + shop.text("SELECT pubname FROM pg_publication"));
  }
}
