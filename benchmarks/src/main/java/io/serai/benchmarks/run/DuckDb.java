package io.serai.benchmarks.run;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** The peer that runs in the benchmark's own process, on all cores. */
public final class DuckDb {
  private DuckDb() {}

  /** An empty database in memory, which downloads nothing. */
  public static Connection open() throws SQLException {
    return open(new Properties());
  }

  /** The same, for results that are too large to hold. */
  public static Connection streaming() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("jdbc_stream_results", "true");
    return open(settings);
  }

  private static Connection open(Properties settings) throws SQLException {
    settings.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }
}
