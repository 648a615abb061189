package io.serai.benchmarks.search;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A table of notes, no two alike, made by the same SQL in both engines. */
final class Notes {
  private static final int LOAD_ROWS = 250_000;
  private static final String INSERT =
      """
      INSERT INTO notes SELECT i, i %% 100,
        'Customer c' || i * 7919::bigint %% 100003 || ' asked about '
        || CASE WHEN i %% 10 = 0 THEN 'a Mortgage' WHEN i %% 100 = 1 THEN 'the fixed rate'
                WHEN i %% 1000 = 2 THEN 'an overdraft' WHEN i %% 10 = 3 THEN 'a fixed deposit'
                WHEN i %% 10 = 4 THEN 'the exchange rate' ELSE 'a new card' END || ', ref ' || i
      FROM generate_series(%s, %s) i""";

  private Notes() {}

  static void load(Connection connection, int rows) throws SQLException {
    execute(connection, "CREATE TABLE notes (id int PRIMARY KEY, branch int, note text)");
    fill(connection, rows);
  }

  /** For PostgreSQL, whose log and key would only make the load longer. */
  static void loadForReading(Connection connection, int rows) throws SQLException {
    execute(connection, "CREATE UNLOGGED TABLE notes (id int, branch int, note text)");
    fill(connection, rows);
    execute(connection, "VACUUM ANALYZE");
  }

  private static void fill(Connection connection, int rows) throws SQLException {
    for (int from = 0; from < rows; from += LOAD_ROWS) {
      execute(connection, insert(from, Math.min(from + LOAD_ROWS, rows) - 1));
    }
  }

  /** Of the rows whose ids lie between two expressions. */
  static String insert(Object first, Object last) {
    return INSERT.formatted(first, last);
  }

  static String search(String text) {
    return "SELECT hits FROM search('" + text + "') WHERE table_name = 'public.notes'";
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static double millis(Connection connection, String sql) throws SQLException {
    long start = System.nanoTime();
    execute(connection, sql);
    return (System.nanoTime() - start) / 1e6;
  }
}
