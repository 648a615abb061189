package io.serai.benchmarks.interfaces;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A whole table out of a server by SELECT. */
record Transfers(List<Endpoint> servers, Sales sales) {
  private static final String ALL = "SELECT * FROM sale";

  void selectAll(Timings timings) throws Exception {
    Set<Long> digests = new HashSet<>();
    for (Endpoint server : servers) {
      digests.add(digest(server));
    }
    if (digests.size() > 1) {
      throw new IllegalStateException("the servers send different rows");
    }
    String runs = "--transactions=" + Math.max(1, 500_000 / sales.rows());
    double[] millis = Timings.best(servers, 3, server -> Pgbench.start(server, ALL, runs).millis());
    timings.put("%,d rows out".formatted(sales.rows()), millis);
  }

  /** Of the text of every value, in any order of rows. */
  private long digest(Endpoint server) throws SQLException {
    long digest = 0;
    int rows = 0;
    try (Statement statement = server.connection().createStatement();
        ResultSet result = statement.executeQuery(ALL)) {
      int width = result.getMetaData().getColumnCount();
      for (; result.next(); rows++) {
        long hash = 0;
        for (int i = 1; i <= width; i++) {
          hash = 31 * hash + result.getString(i).hashCode();
        }
        digest += hash * hash;
      }
    }
    if (rows != sales.rows()) {
      throw new IllegalStateException(server + " sends " + rows + " rows");
    }
    return digest;
  }
}
