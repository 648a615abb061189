package io.serai.benchmarks.capture;

import io.serai.acceptance.PostgresPrograms;
import io.serai.acceptance.PostgresServer;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A PostgreSQL database of customers and their orders, which is the source in these benchmarks. */
record Shop(PostgresServer server, String database) {
  static final int ROWS_PER_TRANSACTION = 1000;

  static final String ORDERS =
      """
      CREATE TABLE orders (
        id bigserial PRIMARY KEY, customer_id integer NOT NULL, amount numeric(12, 2) NOT NULL,
        status text NOT NULL, placed_at timestamptz NOT NULL)
      """;

  private static final String CUSTOMERS =
      """
      CREATE TABLE customer (id integer PRIMARY KEY, name text NOT NULL, region text NOT NULL);
      INSERT INTO customer
      SELECT i, 'Customer ' || i, 'Region ' || i % 25 FROM generate_series(0, 9999) i
      """;

  private static final String SALE =
      """
      sale AS SELECT o.id, c.name, c.region, o.amount, o.status, o.placed_at
      FROM %1$s.orders o JOIN %1$s.customer c ON c.id = o.customer_id
      """;

  static final String INSERT =
      """
      INSERT INTO orders (customer_id, amount, status, placed_at)
      SELECT floor(random() * 10000), random() * 1000, 'accepted', now() FROM generate_series(1, %d);
      """;

  /** A server that forces its commits to disk, and remembers when each happened. */
  static PostgresServer startServer() {
    return PostgresServer.start(Map.of("track_commit_timestamp", "on", "max_wal_size", "4GB"));
  }

  /** A new database, with customers and no orders. */
  static Shop create(PostgresServer server) {
    Shop shop = new Shop(server, server.createDatabase("shop"));
    shop.execute(CUSTOMERS, ORDERS, "CREATE VIEW " + SALE.formatted("public"));
    return shop;
  }

  void execute(String... transactions) {
    server.execute(database, transactions);
  }

  /** The first column of a query's rows. */
  List<Long> numbers(String query) throws SQLException {
    try (Connection connection = server.connect(database);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<Long> numbers = new ArrayList<>();
      while (rows.next()) {
        numbers.add(rows.getLong(1));
      }
      return numbers;
    }
  }

  /** The one value that a query returns. */
  String text(String query) throws SQLException {
    try (Connection connection = server.connect(database);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getString(1);
    }
  }

  void attachTo(Warehouse warehouse) {
    attachTo(warehouse, "shop");
  }

  void attachTo(Warehouse warehouse, String source) {
    warehouse.execute(
        "CREATE SOURCE %s TYPE postgres WITH (url = '%s', username = '%s')"
            .formatted(source, server.url(database), PostgresServer.USER));
  }

  /** Attaches the shop to a warehouse, and fills the view {@code sale} of orders and customers. */
  void followIn(Warehouse warehouse) {
    attachTo(warehouse);
    warehouse.execute("CREATE MATERIALIZED VIEW " + SALE.formatted("shop"));
    warehouse.execute("SYNC");
  }

  /** Throws unless the view {@code sale} adds up as it does in PostgreSQL. */
  void check(Warehouse warehouse) throws SQLException {
    compare(
        warehouse,
        """
        SELECT count(*) || ' ' || sum(id % 1000 * amount) || ' ' || sum(id * length(name))
                 || ' ' || sum(length(status))
        FROM sale
        """);
  }

  /** Throws unless a query for one text has the same answer here and in the warehouse. */
  void compare(Warehouse warehouse, String query) throws SQLException {
    String found = warehouse.execute(query).value(String.class);
    String expected = text(query);
    if (!expected.equals(found)) {
      throw new IllegalStateException(query + " gives " + found + " instead of " + expected);
    }
  }

  /** Rounds down, but to no less than one transaction. */
  static int inWholeTransactions(int rows) {
    return Math.max(1, rows / ROWS_PER_TRANSACTION) * ROWS_PER_TRANSACTION;
  }

  /** Adds orders as fast as it can, in large transactions. */
  void addOrders(int rows) {
    repeat(rows / ROWS_PER_TRANSACTION, INSERT.formatted(ROWS_PER_TRANSACTION));
  }

  void addOrdersSingly(int rows) {
    repeat(rows, INSERT.formatted(1));
  }

  /** Changes the amount of so many orders, in large transactions. */
  void updateOrders(int rows) {
    repeat(
        rows / ROWS_PER_TRANSACTION,
        "UPDATE orders SET amount = amount + 1 WHERE id BETWEEN (n - 1) * %1$d + 1 AND n * %1$d;"
            .formatted(ROWS_PER_TRANSACTION));
  }

  /** Commits a statement for each {@code n} from 1 on. */
  private void repeat(int times, String statement) {
    execute(
        "SET synchronous_commit = off",
        "DO $$ BEGIN FOR n IN 1..%d LOOP %s COMMIT; END LOOP; END $$".formatted(times, statement));
    // Otherwise the server would do this while an engine is being timed.
    execute("VACUUM ANALYZE orders", "CHECKPOINT");
  }

  /** Adds orders one to a transaction, at random moments and at this mean rate. */
  void takeOrders(int count, int perSecond) throws IOException {
    try (Scratch scratch = Scratch.create()) {
      Path script = Files.writeString(scratch.folder().resolve("order.sql"), INSERT.formatted(1));
      PostgresPrograms.run(
          server.client(
              "pgbench",
              database,
              "--no-vacuum",
              "--protocol=prepared",
              "--file=" + script,
              "--transactions=" + count,
              "--rate=" + perSecond));
    }
  }
}
