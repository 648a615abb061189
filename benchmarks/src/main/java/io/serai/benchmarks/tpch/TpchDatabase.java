package io.serai.benchmarks.tpch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Contents;
import io.serai.benchmarks.run.QueryTimes;
import io.serai.warehouse.Warehouse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** TPC-H in a PostgreSQL server whose folder stays, so that each scale is loaded only once. */
final class TpchDatabase implements AutoCloseable {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "shared_buffers", "2GB",
          "work_mem", "128MB",
          "maintenance_work_mem", "512MB",
          "max_wal_size", "4GB",
          "random_page_cost", "1.1",
          "jit", "off",
          "autovacuum", "off",
          "shared_preload_libraries", "pg_stat_statements");

  /** With the primary keys, they cover every foreign key of the large tables. */
  private static final String INDEXES =
      """
      CREATE INDEX ON lineitem (l_partkey, l_suppkey);
      CREATE INDEX ON lineitem (l_suppkey);
      CREATE INDEX ON orders (o_custkey);
      CREATE INDEX ON partsupp (ps_suppkey);
      CREATE INDEX ON customer (c_nationkey);
      CREATE INDEX ON supplier (s_nationkey)
      """;

  private final PostgresServer server;
  private final String name;
  private final Connection connection;

  TpchDatabase(Path folder, double scale) throws IOException, SQLException {
    server = PostgresServer.startIn(folder.resolve("postgres"), SETTINGS);
    name = "tpch_" + Double.toString(scale).replace('.', '_');
    // A run that was cut short leaves its slot.
    server.execute(
        "postgres", "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots");
    try (Connection first = server.connect("postgres")) {
      if (!SeraiProcess.query(first, "SELECT datname FROM pg_database").contains(name)) {
        load(scale);
      }
    }
    connection = server.connect(name);
    for (Table table : Table.values()) {
      execute("ALTER TABLE " + table.sqlName() + " REPLICA IDENTITY DEFAULT");
    }
  }

  /** Makes these tables the source {@code tpch}. */
  void attach(Warehouse warehouse, String keep, List<Table> tables) {
    warehouse.execute(source(keep, tables));
    warehouse.execute("SYNC");
  }

  String source(String keep, List<Table> tables) {
    return "CREATE SOURCE tpch TYPE postgres WITH (url = '%s', username = '%s', keep = '%s', tables = '%s')"
        .formatted(
            server.url(name),
            PostgresServer.USER,
            keep,
            tables.stream().map(Table::sqlName).collect(joining(", ")));
  }

  /** Attaches the query's tables, and fills the view {@code answer}. */
  void follow(Warehouse warehouse, String keep, Query query) {
    attach(warehouse, keep, query.tables());
    warehouse.execute(
        "SET search_path = public, tpch; CREATE MATERIALIZED VIEW answer AS " + query.sql());
    catchUp(warehouse);
  }

  /** Returns once the view can be read with all that the source has committed. */
  static void catchUp(Warehouse warehouse) {
    warehouse.execute("SYNC");
    warehouse.execute("SELECT * FROM answer LIMIT 1");
  }

  /** Throws unless the view holds the rows that PostgreSQL gives for a query. */
  void check(Warehouse warehouse, String sql) throws SQLException {
    Contents expected = Contents.of(QueryTimes.rows(connection, sql));
    Contents found = new Contents();
    warehouse.execute("TABLE answer").forEach(row -> found.add(row.values(), 1));
    String wrong = found.difference(expected);
    if (!wrong.isEmpty()) {
      throw new IllegalStateException("Serai has the wrong rows. " + wrong);
    }
  }

  Connection connection() {
    return connection;
  }

  void execute(String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  long number(String query) throws SQLException {
    return Long.parseLong(SeraiProcess.query(connection, query).get(0));
  }

  @Override
  public void close() throws SQLException {
    try (server) {
      connection.close();
    }
  }

  /** The database gets its name only when it is whole. */
  private void load(double scale) throws IOException, SQLException {
    server.execute("postgres", "DROP DATABASE IF EXISTS loading", "CREATE DATABASE loading");
    try (Connection loading = server.connect("loading");
        Statement statement = loading.createStatement()) {
      statement.execute("CREATE SCHEMA aside; CREATE EXTENSION pg_stat_statements SCHEMA aside");
      for (Table table : Table.values()) {
        statement.execute("CREATE TABLE %s (%s)".formatted(table.sqlName(), table.columns()));
        copy(table, scale, loading.unwrap(PGConnection.class));
        statement.execute(
            "ALTER TABLE %1$s ADD PRIMARY KEY (%2$s); CREATE TABLE aside.%1$s (LIKE %1$s, PRIMARY KEY (%2$s))"
                .formatted(table.sqlName(), String.join(", ", table.key())));
      }
      statement.execute(INDEXES);
      statement.execute("VACUUM ANALYZE");
    }
    server.execute("postgres", "ALTER DATABASE loading RENAME TO " + name);
  }

  static void copy(Table table, double scale, PGConnection target)
      throws IOException, SQLException {
    String copy = "COPY " + table.sqlName() + " FROM STDIN (DELIMITER '|')";
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(new PGCopyOutputStream(target, copy), UTF_8))) {
      table.write(scale, out);
    }
  }
}
