package io.serai.benchmarks.tpch;

import java.sql.SQLException;
import java.util.Collections;

/**
 * Rows with neighbouring keys that are missing from a query's largest table. Moving the gap on
 * inserts as many rows as it deletes, and the same moves always make the same changes.
 */
final class Gap implements AutoCloseable {
  private final TpchDatabase database;
  private final Table table;
  private final String key;

  Gap(TpchDatabase database, Query query, int rows) throws SQLException {
    this.database = database;
    this.table = largestTable(query);
    this.key = String.join(", ", table.key());
    // A run that was cut short leaves its gap.
    for (Table any : Table.values()) {
      fill(any);
    }
    database.execute(
        move("public", "aside", "true", rows),
        "VACUUM " + table.sqlName() + ", aside." + table.sqlName(),
        "CHECKPOINT");
  }

  /** The tables are listed from the smallest on. */
  static Table largestTable(Query query) {
    return Collections.max(query.tables());
  }

  /** Begins a transaction of so many changes, at most twice the gap, and leaves it open. */
  void beginMove(int changes) throws SQLException {
    String descending = String.join(" DESC, ", table.key()) + " DESC";
    String afterGap =
        "(%1$s) > (SELECT %1$s FROM aside.%2$s ORDER BY %3$s LIMIT 1)"
            .formatted(key, table.sqlName(), descending);
    database.execute(
        "BEGIN",
        move("public", "aside", afterGap, changes / 2),
        move("aside", "public", "true", changes / 2));
  }

  @Override
  public void close() throws SQLException {
    fill(table);
  }

  private void fill(Table filled) throws SQLException {
    database.execute(
        "INSERT INTO %1$s TABLE aside.%1$s; TRUNCATE aside.%1$s".formatted(filled.sqlName()));
  }

  private String move(String from, String to, String condition, int rows) {
    return """
        WITH moved AS (
          DELETE FROM %1$s.%3$s
          WHERE ctid = ANY (ARRAY(SELECT ctid FROM %1$s.%3$s WHERE %4$s ORDER BY %5$s LIMIT %6$d))
          RETURNING *)
        INSERT INTO %2$s.%3$s TABLE moved
        """
        .formatted(from, to, table.sqlName(), condition, key, rows);
  }
}
