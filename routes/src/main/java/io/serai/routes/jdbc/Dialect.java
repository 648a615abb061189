package io.serai.routes.jdbc;

import io.serai.routes.database.Vendor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * What is asked of a known database beyond portable JDBC. Any of it may be empty.
 *
 * @param snapshot the isolation level that reads one moment and locks no row; 0 if there is none
 * @param setUp statements for a new session
 * @param survey the two queries of a {@link Survey}
 * @param self a query for this session's id
 * @param waiting a query that has a row if a session waits for the one with the first parameter as
 *     its id, whose transaction began as many seconds ago as the second says
 * @param kill what ends that session, with {@code %d} for its id
 */
record Dialect(
    int snapshot,
    List<String> setUp,
    List<String> survey,
    String self,
    String waiting,
    String kill) {
  /**
   * Each row has a table's name, its identity, a mark of its storage, its role, and a mark of its
   * comments.
   */
  private static final String POSTGRES_TABLES =
      """
      SELECT c.relname, concat_ws('.', s.system_identifier, d.oid, c.oid) AS identity,
        concat_ws(' ', c.xmin, c.relfilenode,
          (SELECT sum(a.xmin::text::bigint) FROM pg_attribute a
           WHERE a.attrelid = c.oid AND a.attnum > 0),
          CASE WHEN c.relhassubclass THEN (
            WITH RECURSIVE part(oid) AS (
              SELECT c.oid UNION SELECT inhrelid FROM pg_inherits JOIN part ON inhparent = part.oid)
            SELECT sum(relfilenode::bigint) FROM part JOIN pg_class USING (oid)) END) AS storage,
        CASE WHEN c.relispartition THEN 'partition'
             WHEN c.relhassubclass AND c.relkind = 'r' THEN 'parent' ELSE '' END AS role,
        (SELECT sum(hashtext(objsubid || description)) FROM pg_description
         WHERE objoid = c.oid AND classoid = 'pg_class'::regclass) AS comments
      FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace, pg_control_system() s, pg_database d
      WHERE n.nspname = :?schema AND c.relkind IN ('r', 'p') AND d.datname = current_database()
      ORDER BY 1
      """;

  private static final String POSTGRES_KEYS =
      """
      SELECT c.relname, k.conname, k.xmin::text
      FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid
        JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = :?schema AND k.contype IN ('p', 'f') ORDER BY 1, 2
      """;

  static final String POSTGRES_COLUMN_NUMBERS =
      """
      SELECT c.relname, a.attname, a.attnum::int
      FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
        JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = :?schema AND c.relkind IN ('r', 'p') AND a.attnum > 0
      """;

  private static final String COLUMNS =
      """
      SELECT TABLE_NAME, COLUMN_NAME, IS_NULLABLE, %s, CHARACTER_MAXIMUM_LENGTH,
        NUMERIC_PRECISION, NUMERIC_SCALE, DATETIME_PRECISION
      FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = :?schema
      ORDER BY TABLE_NAME, ORDINAL_POSITION
      """;

  private static final String KEYS =
      """
      SELECT TABLE_NAME, CONSTRAINT_NAME, COLUMN_NAME
      FROM INFORMATION_SCHEMA.KEY_COLUMN_USAGE WHERE TABLE_SCHEMA = :?schema
      ORDER BY TABLE_NAME, CONSTRAINT_NAME, ORDINAL_POSITION
      """;

  private static final int H2_SNAPSHOT = 6;
  private static final int SQL_SERVER_SNAPSHOT = 4096;

  static Dialect of(Vendor vendor, Queries queries) throws SQLException {
    return switch (vendor) {
      case POSTGRESQL ->
          new Dialect(
              Connection.TRANSACTION_REPEATABLE_READ,
              List.of(
                  "SET default_transaction_read_only = on; SET lock_timeout = '100ms';"
                      + " SET statement_timeout = 0; SET row_security = off; SET TimeZone = 'UTC';"
                      + " SET IntervalStyle = postgres; SET extra_float_digits = 3; SET jit = off"),
              List.of(POSTGRES_TABLES, POSTGRES_KEYS),
              "SELECT pg_backend_pid()",
              "SELECT 1 FROM pg_locks WHERE NOT granted AND ? = ANY (pg_blocking_pids(pid)) AND ? >= 0",
              "SELECT pg_terminate_backend(%d)");
      case MYSQL ->
          new Dialect(
              Connection.TRANSACTION_REPEATABLE_READ,
              List.of(
                  "SET SESSION TRANSACTION READ ONLY",
                  "SET time_zone = '+00:00', lock_wait_timeout = 1, net_write_timeout = 600"),
              List.of(COLUMNS.formatted("COLUMN_TYPE, COLUMN_COMMENT"), KEYS),
              "SELECT CONNECTION_ID()",
              "SELECT 1 FROM INFORMATION_SCHEMA.PROCESSLIST WHERE ID <> ? AND TIME <= ? + 1"
                  + " AND STATE = 'Waiting for table metadata lock'",
              "KILL %d");
      case H2 ->
          unwatched(
              H2_SNAPSHOT,
              List.of("SET LAZY_QUERY_EXECUTION TRUE"),
              List.of(COLUMNS.formatted("DATA_TYPE, REMARKS"), KEYS));
      case SQL_SERVER ->
          unwatched(
              queries
                      .list(
                          "SELECT name FROM sys.databases"
                              + " WHERE database_id = DB_ID() AND snapshot_isolation_state = 1",
                          Map.of())
                      .isEmpty()
                  ? 0
                  : SQL_SERVER_SNAPSHOT,
              List.of("SET LOCK_TIMEOUT 1000", "SET DEADLOCK_PRIORITY LOW"),
              List.of(COLUMNS.formatted("DATA_TYPE"), KEYS));
      case ORACLE ->
          unwatched(
              Connection.TRANSACTION_SERIALIZABLE,
              List.of("ALTER SESSION SET TIME_ZONE = '+00:00'"),
              List.of());
      default -> unwatched(0, List.of(), List.of());
    };
  }

  /** For the driver, unless the URL says otherwise. */
  static Map<String, String> properties(Vendor vendor) {
    return switch (vendor) {
      // It would otherwise make a database under a misspelt name.
      case H2 -> Map.of("IFEXISTS", "TRUE", "NETWORK_TIMEOUT", "600000");
      case POSTGRESQL -> Map.of("ApplicationName", "serai");
      case MYSQL ->
          Map.of("tinyInt1isBit", "false", "yearIsDateType", "false", "useCursorFetch", "true");
      default -> Map.of();
    };
  }

  /**
   * For the driver, whatever the URL says. A statement that PostgreSQL has prepared fails once its
   * table has changed, and values must come and go as text.
   */
  static Map<String, String> fixedProperties(Vendor vendor) {
    return vendor == Vendor.POSTGRESQL
        ? Map.of(
            "prepareThreshold",
            "0",
            "binaryTransfer",
            "false",
            "binaryTransferEnable",
            "",
            "stringtype",
            "unspecified")
        : Map.of();
  }

  /** One whose waiting sessions are not looked for. */
  private static Dialect unwatched(int snapshot, List<String> setUp, List<String> survey) {
    return new Dialect(snapshot, setUp, survey, "", "", "");
  }
}
