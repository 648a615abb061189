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
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", offline);
  }
}
