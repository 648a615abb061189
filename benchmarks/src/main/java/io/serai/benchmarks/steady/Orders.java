package io.serai.benchmarks.steady;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** The source's tables, and the views over them. Of every five keys, four have an order. */
record Orders(PostgresServer source, String database, int rows) {
  /** An order comes as open and is never open again, so a ninth of them always are. */
  static final String STATUSES =
      "(ARRAY['open', 'accepted', 'paid', 'picked', 'packed', 'shipped', 'delivered', 'returned', 'refunded'])";

  private static final int OF_A_CUSTOMER = 30;

  private static final Map<String, String> VIEWS =
      Map.of(
          "open_order",
          """
          SELECT o.id, o.written_by, c.name, c.region, o.amount, o.note
          FROM shop.orders o JOIN shop.customer c ON c.id = o.customer_id WHERE o.status = 'open'
          """,
          "region_total",
          """
          SELECT c.region, o.status, count(*), sum(o.amount)
          FROM shop.orders o JOIN shop.customer c ON c.id = o.customer_id GROUP BY 1, 2
          """,
          "customer_total",
          "SELECT customer_id, count(*), sum(amount) FROM shop.orders GROUP BY 1",
          "amount_range",
          "SELECT status, min(amount), max(amount) FROM shop.orders GROUP BY 1",
          "largest_order",
          "SELECT id, amount FROM shop.orders ORDER BY amount DESC, id LIMIT 100");

  static Orders create(PostgresServer source, int rows) {
    Orders orders = new Orders(source, source.createDatabase("steady"), rows);
    source.execute(
        orders.database,
        """
        CREATE SCHEMA shop;
        CREATE TABLE shop.customer (id integer PRIMARY KEY, name text, region text);
        INSERT INTO shop.customer
        SELECT i, 'Customer ' || i, 'Region ' || i %% 25 FROM generate_series(0, %1$d - 1) i;
        CREATE TABLE shop.orders (
          id bigint, written_by bigint, customer_id integer, amount numeric(12, 2), status text,
          note text, changed_at timestamptz) WITH (fillfactor = 80);
        INSERT INTO shop.orders
        SELECT i, -1, floor(random() * %1$d), random() * 1000, %2$s[1 + floor(random() * 9)],
               md5(random()::text), now()
        FROM generate_series(0, %3$d - 1) i WHERE i %% 5 <> 0;
        ALTER TABLE shop.orders ADD PRIMARY KEY (id)
        """
            .formatted(orders.customers(), STATUSES, orders.keys()),
        "VACUUM ANALYZE",
        "CHECKPOINT");
    return orders;
  }

  static boolean isThereAtFirst(int key) {
    return key % 5 != 0;
  }

  int keys() {
    return rows / 4 * 5;
  }

  int customers() {
    return rows / OF_A_CUSTOMER;
  }

  Connection connect() throws SQLException {
    return source.connect(database);
  }

  /** Returns once the server has copied the tables and filled the views. */
  void followIn(SeraiProcess server) {
    server.execute(
        "CREATE SOURCE shop TYPE postgres WITH (url = '%s', username = '%s', schema = 'shop')"
            .formatted(source.url(database), PostgresServer.USER),
        "SYNC");
    VIEWS.forEach(
        (name, query) ->
            server.execute(
                "CREATE MATERIALIZED VIEW " + name + " AS " + query,
                "SET read_wait_timeout = '1h'",
                "SELECT count(*) FROM " + name));
    server.execute("CREATE INDEX ON customer_total (customer_id)");
  }

  /** Throws unless each view has the rows that PostgreSQL gives for its query. */
  void check(SeraiProcess server) throws SQLException {
    server.execute("SYNC");
    for (Map.Entry<String, String> view : VIEWS.entrySet()) {
      if (!sorted(server.query("SELECT * FROM " + view.getKey()))
          .equals(sorted(query(view.getValue())))) {
        throw new IllegalStateException(view.getKey() + " differs from PostgreSQL's answer");
      }
    }
  }

  /** The one number that a query gives at the source. */
  long number(String sql) throws SQLException {
    return Long.parseLong(query(sql).get(0));
  }

  private List<String> query(String sql) throws SQLException {
    try (Connection connection = connect()) {
      return SeraiProcess.query(connection, sql);
    }
  }

  private static List<String> sorted(List<String> rows) {
    return rows.stream().sorted().toList();
  }
}
