package io.serai.benchmarks.interfaces;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Map;

/** The sales, which each server has stored, into another table: by COPY and by INSERT. */
record CopyIn(List<Endpoint> servers, Sales sales) {

  private static final int BATCH_ROWS = 1000;
  private static final String VIEW =
      "CREATE MATERIALIZED VIEW spent AS SELECT customer, sum(amount) FROM copied GROUP BY 1";

  /** Each differs from the first in one way. */
  enum Way {
    CSV("COPY in"),
    TEXT("COPY in, text"),
    BINARY("COPY in, binary"),
    RANDOM("COPY in, keys at random"),
    NO_KEY("COPY in, no key"),
    /** The table has as many rows already, and the new keys lie among theirs. */
    FULL("COPY in, to a full table"),
    /** PostgreSQL lets the view go stale. */
    VIEW("COPY in, under a view"),
    SELECT("INSERT … SELECT"),
    /** Of a tenth of the rows. */
    BATCHES("JDBC batches");

    private final String title;

    Way(String title) {
      this.title = title;
    }
  }

  void measure(Way way, Timings timings) throws Exception {
    Path file = sales.file().resolveSibling("copied");
    String format = way == Way.TEXT || way == Way.BINARY ? way.name() : "CSV";
    boolean isAsWritten = List.of(Way.CSV, Way.NO_KEY, Way.VIEW).contains(way);
    if (!isAsWritten && way != Way.SELECT && way != Way.BATCHES) {
      String rows =
          select(way == Way.FULL ? "2 * id" : "id")
              + " ORDER BY "
              + (way == Way.RANDOM ? "rate" : "1");
      try (OutputStream out = Files.newOutputStream(file)) {
        servers
            .get(0)
            .copying()
            .copyOut("COPY (%s) TO STDOUT (FORMAT %s)".formatted(rows, format), out);
      }
    }
    // A small table is filled more often, so that the JIT has seen as many rows.
    int rounds = Math.max(3, Math.min(30, 1_000_000 / sales.rows()));
    double[] millis =
        Timings.best(
            servers,
            rounds,
            server -> fill(server, way, isAsWritten ? sales.file() : file, format));
    timings.put("%s, %,d rows".formatted(way.title, rows(way)), millis);
  }

  private double fill(Endpoint server, Way way, Path file, String format) throws Exception {
    server.execute(
        "CREATE TABLE copied "
            + (way == Way.NO_KEY ? Sales.COLUMNS.replace(" PRIMARY KEY", "") : Sales.COLUMNS));
    if (way == Way.FULL) {
      server.execute("INSERT INTO copied " + select("2 * id + 1") + " ORDER BY 1");
    }
    boolean isMaintained = way == Way.VIEW && server.isSerai();
    if (isMaintained) {
      server.execute(VIEW, "SELECT * FROM spent");
    }
    double millis =
        Timings.millis(
            () -> {
              switch (way) {
                case SELECT -> server.execute("INSERT INTO copied SELECT * FROM sale");
                case BATCHES -> insertBatches(server);
                default -> server.copy(file, "copied", format);
              }
              if (isMaintained) {
                server.expect(
                    "SELECT count(*), sum(sum) FROM spent",
                    sales.customers() + "|" + sales.total());
              }
            });
    int times = way == Way.FULL ? 2 : 1;
    BigDecimal total = way == Way.BATCHES ? total(rows(way)) : sales.total();
    server.expect(
        "SELECT count(*), sum(amount) FROM copied",
        times * rows(way) + "|" + total.multiply(BigDecimal.valueOf(times)));
    server.execute("DROP TABLE copied CASCADE");
    return millis;
  }

  /** Each batch is a transaction. */
  private void insertBatches(Endpoint server) throws Exception {
    int rows = rows(Way.BATCHES);
    server.connection().setAutoCommit(false);
    try (PreparedStatement insert =
        server.connection().prepareStatement("INSERT INTO copied VALUES (?, ?, ?, ?, ?, ?)")) {
      for (int id = 0; id < rows; id++) {
        int parameter = 1;
        for (Map.Entry<String, Object> cell : Sales.row(id, sales.rows()).entrySet()) {
          insert.setObject(parameter++, cell.getValue());
        }
        insert.addBatch();
        if ((id + 1) % BATCH_ROWS == 0 || id + 1 == rows) {
          insert.executeBatch();
          server.connection().commit();
        }
      }
    }
    server.connection().setAutoCommit(true);
  }

  private int rows(Way way) {
    return way == Way.BATCHES ? sales.rows() / 10 : sales.rows();
  }

  private BigDecimal total(int rows) {
    BigDecimal total = BigDecimal.ZERO;
    for (int id = 0; id < rows; id++) {
      total = total.add((BigDecimal) Sales.row(id, sales.rows()).get("amount"));
    }
    return total;
  }

  private static String select(String id) {
    return "SELECT " + id + ", customer, amount, rate, at, note FROM sale";
  }
}
