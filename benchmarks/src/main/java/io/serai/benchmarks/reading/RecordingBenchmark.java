package io.serai.benchmarks.reading;

import com.google.common.math.Quantiles;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Benchmark;
import io.serai.benchmarks.run.Forks;
import io.serai.benchmarks.run.MarkdownTable;
import io.serai.benchmarks.run.Scratch;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import picocli.CommandLine.Option;

/** What query statistics add to a read by key. Short rounds with and without them take turns. */
public final class RecordingBenchmark implements Benchmark {
  private static final int ROWS = 10_000;
  private static final long ROUND_NANOS = 8_000_000;
  private static final long STEADY_NANOS = 4_000_000_000L;
  private static final String READ = "SELECT * FROM orders WHERE id = ";
  private static final String LOAD =
      """
      CREATE TABLE orders (id int PRIMARY KEY, customer int, total numeric(12,2), note text);
      INSERT INTO orders SELECT i, i / 10, i / 100.0, 'order number ' || i FROM generate_series(0, %d) i"""
          .formatted(ROWS - 1);

  private final Random random = new Random(1);

  @Option(names = "--pairs", description = "recording: the pairs of rounds for each read.")
  int pairs = 200;

  private interface Action<T> {
    void run(T argument) throws SQLException;
  }

  @Override
  public MarkdownTable run(Forks forks, boolean withPeers) throws IOException, SQLException {
    MarkdownTable table = new MarkdownTable("Microseconds for a read by key", "read");
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder());
        Session session = warehouse.session()) {
      session.execute(LOAD);
      String sql = READ + "$1";
      embedded("embedded, with a parameter", session, key -> session.execute(sql, key), table);
      embedded(
          "embedded, a new text each time",
          session,
          key -> session.execute(READ + key + " LIMIT " + (1 + random.nextInt(1000))),
          table);
    }
    try (SeraiProcess server = SeraiProcess.start(List.of("-Xmx1g"), Map.of());
        Connection connection = server.connect();
        Statement control = connection.createStatement();
        PreparedStatement read = connection.prepareStatement(READ + "?")) {
      control.execute(LOAD);
      measure("JDBC, prepared", control::execute, key -> fetch(read, key), table);
    }
    return table;
  }

  private void embedded(String name, Session session, Action<Integer> read, MarkdownTable table)
      throws SQLException {
    measure(name, session::execute, read, table);
    session.execute("ALTER SYSTEM SET query_statistics = on; SYNC");
    long before = writerNanos();
    for (long end = System.nanoTime() + STEADY_NANOS; System.nanoTime() < end; ) {
      read.run(random.nextInt(ROWS));
    }
    session.execute("SYNC");
    table.put(name, "writer, % of a core", 100.0 * (writerNanos() - before) / STEADY_NANOS, 1);
  }

  /** The first third of the rounds warms up. */
  private void measure(String name, Action<String> sql, Action<Integer> read, MarkdownTable table)
      throws SQLException {
    List<Double> off = new ArrayList<>();
    List<Double> on = new ArrayList<>();
    List<Double> added = new ArrayList<>();
    for (int pair = -pairs / 2; pair < pairs; pair++) {
      boolean onFirst = pair % 2 == 0;
      double first = round(onFirst, sql, read);
      double second = round(!onFirst, sql, read);
      if (pair >= 0) {
        on.add(onFirst ? first : second);
        off.add(onFirst ? second : first);
        added.add(100 * (on.get(pair) / off.get(pair) - 1));
      }
    }
    Map<Integer, Double> quartiles = Quantiles.quartiles().indexes(1, 2, 3).compute(added);
    table.put(name, "off", Quantiles.median().compute(off), 2);
    table.put(name, "on", Quantiles.median().compute(on), 2);
    table.put(name, "added, %", "%.1f".formatted(quartiles.get(2)));
    table.put(name, "quartiles", "%.1f to %.1f".formatted(quartiles.get(1), quartiles.get(3)));
  }

  /** The median time of a read. The writer's work, which comes once a second, is counted apart. */
  private double round(boolean records, Action<String> sql, Action<Integer> read)
      throws SQLException {
    sql.run("ALTER SYSTEM SET query_statistics = " + (records ? "on" : "off"));
    List<Double> micros = new ArrayList<>();
    long end = System.nanoTime() + ROUND_NANOS;
    for (long start = System.nanoTime(); start < end; start = System.nanoTime()) {
      read.run(random.nextInt(ROWS));
      micros.add((System.nanoTime() - start) / 1e3);
    }
    return Quantiles.median().compute(micros);
  }

  private static void fetch(PreparedStatement read, int key) throws SQLException {
    read.setInt(1, key);
    try (ResultSet row = read.executeQuery()) {
      if (!row.next()) {
        throw new IllegalStateException("there is no order " + key);
      }
    }
  }

  private static long writerNanos() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().contains("statistics"))
        .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
        .sum();
  }
}
