package io.serai.benchmarks.interfaces;

import java.io.IOException;
import java.util.List;

/**
 * Reads of one row of an indexed materialized view, while its table is updated. Serai maintains the
 * view, and PostgreSQL lets it go stale.
 */
record PointReads(List<Endpoint> servers, Sales sales, int seconds, int warmUpSeconds) {
  private static final String TOTALS =
      "SELECT customer, count(*) AS sales, sum(amount) AS total FROM sale GROUP BY customer";

  /** A missing or wrong row makes pgbench fail. */
  private static final String READ =
      """
      \\set wanted random(0, %d)
      SELECT customer, sales, total FROM spending WHERE customer = :wanted \\gset
      \\set right 1 / CASE WHEN :customer = :wanted AND :sales = %d THEN 1 ELSE 0 END
      """;

  private static final String WRITE =
      """
      \\set id random(0, %d)
      UPDATE sale SET amount = amount + 1 WHERE id = :id
      """;

  private static final List<String> PROTOCOLS = List.of("prepared", "extended", "simple");
  private static final int WRITES_A_SECOND = 200;
  private static final int ROUNDS = 2;
  private static final int CLIENTS = 4;

  void measure(Timings timings) throws Exception {
    for (Endpoint server : servers) {
      server.execute(
          "CREATE MATERIALIZED VIEW spending AS " + TOTALS,
          "CREATE INDEX ON spending (customer)",
          server.isSerai() ? "SELECT count(*) FROM spending" : "VACUUM ANALYZE spending");
    }
    Endpoint serai = servers.get(0);
    for (String protocol : PROTOCOLS) {
      // One client leaves a core to the JIT.
      read(serai, protocol, 1, warmUpSeconds);
    }
    for (String protocol : PROTOCOLS) {
      timings.put(
          "point read, %s, view of %,d rows".formatted(protocol, sales.customers()),
          Timings.best(servers, ROUNDS, server -> read(server, protocol, CLIENTS, seconds)));
    }
    serai.execute("SET answer_from_views = off");
    serai.expect(TOTALS + " EXCEPT SELECT * FROM spending");
    serai.execute("RESET answer_from_views");
    for (Endpoint server : servers) {
      server.execute("DROP MATERIALIZED VIEW spending");
    }
  }

  private double read(Endpoint server, String protocol, int clients, int duration)
      throws IOException {
    String time = "--time=" + duration;
    String write = WRITE.formatted(sales.rows() - 1);
    String read = READ.formatted(sales.customers() - 1, Sales.OF_A_CUSTOMER);
    try (Pgbench writer =
            Pgbench.start(server, write, time, "--protocol=prepared", "--rate=" + WRITES_A_SECOND);
        Pgbench readers =
            Pgbench.start(server, read, time, "--protocol=" + protocol, "--client=" + clients)) {
      writer.millis();
      return readers.millis();
    }
  }
}
