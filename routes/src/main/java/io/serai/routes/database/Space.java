package io.serai.routes.database;

import io.serai.core.error.SeraiException;
import io.serai.core.source.StoredObject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The sizes of a schema's tables and indexes, by the database's own figures. No row is read. */
public final class Space {
  private static final int LIMIT_SECONDS = 30;

  /** Measuring a file takes a lock, so one that is being rewritten goes by the catalog's figure. */
  private static final String POSTGRESQL =
      """
      SELECT CASE relkind WHEN 'r' THEN 'table' WHEN 'm' THEN 'view' ELSE 'index' END, relname,
             CASE WHEN reltuples >= 0 THEN reltuples::int8 END,
             CASE WHEN c.oid IN (SELECT relation FROM pg_locks WHERE mode = 'AccessExclusiveLock')
                  THEN relpages * current_setting('block_size')::int8
                  ELSE pg_table_size(c.oid) END
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE nspname = ? AND relkind IN ('r', 'm', 'i')
      """;

  /** It has one figure for all of a table's secondary indexes. */
  private static final String MYSQL =
      """
      SELECT kind, IF(kind = 'table', table_name, CONCAT(table_name, ' (indexes)')), table_rows,
             IF(kind = 'table', data_length, index_length)
      FROM information_schema.tables, (SELECT 'table' AS kind UNION ALL SELECT 'index') kinds
      WHERE table_schema = ? AND table_type <> 'VIEW' AND (kind = 'table' OR index_length > 0)
      """;

  /** Its figure for a primary key may repeat the table's, so the indexes are what is left. */
  private static final String H2 =
      """
      SELECT kind, CASE kind WHEN 'table' THEN name ELSE name || ' (indexes)' END, row_count,
             CASE kind WHEN 'table' THEN own ELSE total - own END
      FROM (SELECT table_name AS name, row_count_estimate AS row_count,
                   DB_OBJECT_SIZE('TABLE', table_schema, table_name) AS own,
                   DB_OBJECT_TOTAL_SIZE('TABLE', table_schema, table_name) AS total
            FROM information_schema.tables WHERE table_schema = ? AND table_type = 'BASE TABLE'),
           (VALUES 'table', 'index') kinds (kind)
      WHERE kind = 'table' OR total > own
      """;

  private Space() {}

  public static List<StoredObject> of(Connection connection, String schema) throws SQLException {
    List<StoredObject> objects = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(queryFor(connection))) {
      statement.setQueryTimeout(LIMIT_SECONDS);
      statement.setString(1, schema);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          String name = schema + "." + rows.getString(2);
          Long count = rows.getObject(3) == null ? null : rows.getLong(3);
          objects.add(new StoredObject(rows.getString(1), name, count, rows.getLong(4)));
        }
      }
    }
    return objects;
  }

  private static String queryFor(Connection connection) throws SQLException {
    return switch (Vendor.of(connection)) {
      case POSTGRESQL -> POSTGRESQL;
      case MYSQL -> MYSQL;
      case H2 -> H2;
      default ->
          throw SeraiException.unsupported(
                  "measuring the storage of " + connection.getMetaData().getDatabaseProductName())
              .hint("Only PostgreSQL, MySQL, MariaDB and H2 can be measured.");
    };
  }
}
