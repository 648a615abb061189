package io.serai.benchmarks.sink;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import io.serai.acceptance.CassandraServer;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.benchmarks.sink.Writing.Step;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * The seconds that the sink, or a loop over the driver, takes for each step. It warms up on as many
 * rows first.
 *
 * @param partition {@code region}, which has 25 values, or {@code id}
 */
record CassandraWriting(boolean bySink, String partition, int rows, int port)
    implements Job<Map<Step, Double>> {
  private static final int IN_FLIGHT = 256;

  @Override
  public Map<Step, Double> run() throws IOException {
    try (CqlSession session = CassandraServer.connect(port)) {
      session.execute(
          """
          CREATE KEYSPACE IF NOT EXISTS serai
          WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}""");
      write(session, "warm_" + bySink + partition);
      return write(session, "sale_" + bySink + partition);
    }
  }

  private Map<Step, Double> write(CqlSession session, String table) throws IOException {
    Map<Step, Double> seconds = new EnumMap<>(Step.class);
    try (Scratch scratch = Scratch.create();
        Warehouse warehouse = Warehouse.open(scratch.folder())) {
      SeraiWriting.createView(warehouse);
      for (Step step : Step.values()) {
        SeraiWriting.change(warehouse, step, rows);
        seconds.put(
            step, bySink ? sink(warehouse, table, step) : loop(warehouse, session, table, step));
      }
      check(warehouse, session, table);
    }
    return seconds;
  }

  private double sink(Warehouse warehouse, String table, Step step) {
    long start = System.nanoTime();
    if (step == Step.FIRST_LOAD) {
      warehouse.execute(
          """
          CREATE SINK out FROM sale TYPE cassandra
          WITH (%s, table = '%s', partition = '%s', interval = '1 h')"""
              .formatted(CassandraServer.sinkOptions(port), table, partition));
    }
    warehouse.execute("SYNC out");
    return (System.nanoTime() - start) / 1e9;
  }

  /** One asynchronous insert for each row, from objects that are ready in memory. */
  private double loop(Warehouse warehouse, CqlSession session, String table, Step step) {
    List<Object[]> ready =
        warehouse.execute(step.query(rows)).rows().stream()
            .map(it -> it.values().toArray())
            .toList();
    ready.forEach(row -> row[4] = ((LocalDateTime) row[4]).toInstant(ZoneOffset.UTC));
    session.execute(
        """
        CREATE TABLE IF NOT EXISTS serai.%s (id bigint, customer int, region text, total decimal,
          placed timestamp, PRIMARY KEY (%s))"""
            .formatted(table, partition.equals("id") ? "id" : partition + ", id"));
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO serai.%s (id, customer, region, total, placed) VALUES (?, ?, ?, ?, ?)"
                .formatted(table));
    Semaphore permits = new Semaphore(IN_FLIGHT);
    long start = System.nanoTime();
    for (Object[] row : ready) {
      permits.acquireUninterruptibly();
      session.executeAsync(insert.bind(row)).whenComplete((result, error) -> permits.release());
    }
    permits.acquireUninterruptibly(IN_FLIGHT);
    return (System.nanoTime() - start) / 1e9;
  }

  private void check(Warehouse warehouse, CqlSession session, String table) {
    Row held =
        requireNonNull(session.execute("SELECT count(*), sum(total) FROM serai." + table).one());
    BigDecimal total = warehouse.execute("SELECT sum(total) FROM sale").value(BigDecimal.class);
    if (held.getLong(0) != 2L * rows
        || requireNonNull(total).compareTo(held.getBigDecimal(1)) != 0) {
      throw new IllegalStateException("The table is wrong: " + held.getFormattedContents());
    }
  }
}
