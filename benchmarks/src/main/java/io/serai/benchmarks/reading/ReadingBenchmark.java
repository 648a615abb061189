package io.serai.benchmarks.reading;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.Quantiles;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import picocli.CommandLine.Option;

/** Prepared reads through JDBC, one at a time, beside PostgreSQL with the same indexes. */
public final class ReadingBenchmark implements Benchmark {
  private static final int ORDERS_OF_A_CUSTOMER = 10;
  private static final int ROUNDS = 6;
  private static final int LOAD_ROWS = 500_000;

  private static final String CREATE =
      """
      CREATE TABLE orders (id int PRIMARY KEY, customer int, region int, day date, total numeric(12,2), note text);
      CREATE TABLE customers (id int PRIMARY KEY, name text)""";

  /** The customers of neighbouring orders lie far apart. */
  private static final String LOAD =
      """
      INSERT INTO orders SELECT i, i * 7919::bigint %% %d, i %% 20, date '2020-01-01' + i / 20 %% 100,
        i %% 9973 / 100.0, 'order number ' || i FROM generate_series(%d, %d) i""";

  private static final String FINISH =
      """
      INSERT INTO customers SELECT i, 'customer ' || i FROM generate_series(0, %d) i;
      CREATE INDEX ON orders (customer)""";

  private static final String VIEW =
      """
      CREATE MATERIALIZED VIEW daily AS
      SELECT region, day, count(*), sum(total) FROM orders GROUP BY region, day""";

  /** Each parameter is the same random number below that of the customers. */
  private static final List<Map.Entry<String, String>> READS =
      List.of(
          Map.entry("one row by key", "SELECT * FROM orders WHERE id = ?"),
          Map.entry("10 rows by index", "SELECT * FROM orders WHERE customer = ?"),
          Map.entry(
              "100 rows by a range of keys", "SELECT * FROM orders WHERE id >= ? AND id < ? + 100"),
          Map.entry(
              "sum of 1,000 rows by a range of an index",
              "SELECT sum(total) FROM orders WHERE customer >= ? AND customer < ? + 100"),
          Map.entry(
              "first 20 rows in an index's order",
              "SELECT * FROM orders WHERE customer >= ? ORDER BY customer, id LIMIT 20"),
          Map.entry(
              "a customer joined to its orders",
              "SELECT c.name, o.total FROM customers c JOIN orders o ON o.customer = c.id"
                  + " WHERE c.id = ?"),
          Map.entry(
              "roll-up of a view of 2,000 groups",
              "SELECT region, count(*), sum(total) FROM orders WHERE region <> ? GROUP BY region"));

  private final Random random = new Random(1);

  @Option(names = "--table-rows", split = ",", description = "reading: the sizes of the table.")
  List<Integer> sizes = List.of(10_000, 2_000_000);

  @Option(names = "--read-millis", description = "reading: how long a round measures each read.")
  int millis = 500;

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws SQLException {
    MarkdownTable table = new MarkdownTable("Median microseconds for a read through JDBC", "read");
    for (int rows : sizes) {
      try (SeraiProcess server = SeraiProcess.start(List.of("-Xmx2g"), Map.of());
          Connection serai = server.connect()) {
        load(serai, rows);
        execute(serai, VIEW);
        execute(serai, "CHECKPOINT; SELECT count(*) FROM daily");
        if (withPeers) {
          compareWithPostgres(serai, rows, table);
        } else {
          measure(ImmutableMap.of("Serai", serai), rows, table);
        }
      }
    }
    return table;
  }

  private void compareWithPostgres(Connection serai, int rows, MarkdownTable table)
      throws SQLException {
    try (PostgresServer server =
            PostgresServer.start(Map.of("shared_buffers", "1GB", "fsync", "off"));
        Connection postgres = server.connect(server.createDatabase("reading"))) {
      load(postgres, rows);
      execute(postgres, "VACUUM ANALYZE");
      for (Map.Entry<String, String> read : READS) {
        if (!answer(serai, read.getValue()).equals(answer(postgres, read.getValue()))) {
          throw new IllegalStateException("the answers differ for " + read.getValue());
        }
      }
      measure(ImmutableMap.of("Serai", serai, "PostgreSQL", postgres), rows, table);
    }
  }

  private static void load(Connection connection, int rows) throws SQLException {
    int customers = rows / ORDERS_OF_A_CUSTOMER;
    execute(connection, CREATE);
    for (int from = 0; from < rows; from += LOAD_ROWS) {
      execute(connection, LOAD.formatted(customers, from, Math.min(rows, from + LOAD_ROWS) - 1));
    }
    execute(connection, FINISH.formatted(customers - 1));
  }

  /** The engines take turns, and each one's best round counts. */
  private void measure(Map<String, Connection> engines, int rows, MarkdownTable table)
      throws SQLException {
    Map<List<String>, Double> best = new HashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (Map.Entry<String, String> read : READS) {
        for (Map.Entry<String, Connection> engine : engines.entrySet()) {
          String column = "%s, %,d rows".formatted(engine.getKey(), rows);
          double micros = median(engine.getValue(), read.getValue(), rows);
          micros = best.merge(List.of(read.getKey(), column), micros, Math::min);
          table.put(read.getKey(), column, micros, 0);
        }
      }
    }
  }

  private double median(Connection connection, String sql, int rows) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      int parameters = statement.getParameterMetaData().getParameterCount();
      List<Double> micros = new ArrayList<>();
      long end = System.nanoTime() + millis * 1_000_000L;
      for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
        rows(statement, parameters, random.nextInt(rows / ORDERS_OF_A_CUSTOMER));
        micros.add((System.nanoTime() - start) / 1e3);
      }
      return Quantiles.median().compute(micros);
    }
  }

  private static List<String> answer(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      int parameters = statement.getParameterMetaData().getParameterCount();
      return rows(statement, parameters, 7).stream().sorted().toList();
    }
  }

  /** The last column of each row. */
  private static List<String> rows(PreparedStatement statement, int parameters, int value)
      throws SQLException {
    for (int i = 1; i <= parameters; i++) {
      statement.setInt(i, value);
    }
    List<String> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery()) {
      int last = result.getMetaData().getColumnCount();
      while (result.next()) {
        rows.add(result.getString(last));
      }
    }
    return rows;
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
