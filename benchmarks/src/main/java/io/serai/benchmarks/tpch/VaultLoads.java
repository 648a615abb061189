package io.serai.benchmarks.tpch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.benchmarks.run.Job;
import io.serai.benchmarks.run.Scratch;
import io.serai.catalog.VaultTable;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.session.EmbeddedWarehouse;
import java.io.IOException;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.postgresql.PGConnection;

/** Loads one vault in Serai, and then in the PostgreSQL that is its source. */
record VaultLoads(double scale, boolean withPeer) implements Job<VaultLoads.Times> {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "shared_buffers", "2GB",
          "work_mem", "256MB",
          "maintenance_work_mem", "1GB",
          "max_wal_size", "16GB",
          "wal_buffers", "64MB",
          "checkpoint_timeout", "1h",
          "autovacuum", "off");

  private static final List<String> FOREIGN_KEYS =
      List.of(
          "nation (n_regionkey) region",
          "supplier (s_nationkey) nation",
          "customer (c_nationkey) nation",
          "partsupp (ps_partkey) part",
          "partsupp (ps_suppkey) supplier",
          "orders (o_custkey) customer",
          "lineitem (l_orderkey) orders",
          "lineitem (l_partkey,l_suppkey) partsupp");

  /** In seconds. */
  record Times(long rows, double serai, Map<String, Double> peers) implements Serializable {}

  @Override
  public Times run() throws Exception {
    try (PostgresServer server = PostgresServer.start(SETTINGS);
        Scratch scratch = Scratch.create();
        EmbeddedWarehouse warehouse = EmbeddedWarehouse.open(scratch.folder())) {
      String database = fill(server);
      warehouse.execute(
          "CREATE SOURCE tpch TYPE postgres WITH (url = '%s', username = '%s')"
              .formatted(server.url(database), PostgresServer.USER));
      warehouse.execute("SYNC");
      warehouse.execute("CHECKPOINT");
      server.execute(database, "CHECKPOINT");
      long start = System.nanoTime();
      warehouse.execute("CREATE VAULT dv FROM tpch");
      double serai = secondsSince(start);
      System.err.printf("Serai: %.2f s%n", serai);
      VaultScript script = new VaultScript(warehouse.engine().catalog(), "dv");
      warehouse.execute("DROP SOURCE tpch CASCADE");
      long rows = 0;
      for (VaultTable table : script.tables()) {
        rows +=
            requireNonNull(
                warehouse
                    .execute("SELECT count(*) FROM " + table.qualifiedName())
                    .value(Long.class));
      }
      Map<String, Double> peers = new LinkedHashMap<>();
      if (withPeer) {
        server.execute(database, script.create());
        double inserts = timeInParallel(server, database, script.inserts());
        System.err.printf("PostgreSQL: %.2f s%n", inserts);
        peers.put("PostgreSQL, INSERT … SELECT without indexes", inserts);
        peers.put(
            "PostgreSQL, then the keys of hubs and links",
            inserts + timeInParallel(server, database, script.keys()));
        check(warehouse, server, database, script.tables());
      }
      return new Times(rows, serai, peers);
    }
  }

  private String fill(PostgresServer server) throws SQLException, IOException {
    String database = server.createDatabase("tpch");
    try (Connection connection = server.connect(database)) {
      for (Table table : Table.values()) {
        server.execute(
            database, "CREATE TABLE %s (%s)".formatted(table.sqlName(), table.columns()));
        TpchDatabase.copy(table, scale, connection.unwrap(PGConnection.class));
        server.execute(
            database,
            "ALTER TABLE %s ADD PRIMARY KEY (%s)"
                .formatted(table.sqlName(), String.join(", ", table.key())));
      }
    }
    for (String key : FOREIGN_KEYS) {
      server.execute(
          database,
          key.replaceFirst("(.*) (.*) (.*)", "ALTER TABLE $1 ADD FOREIGN KEY $2 REFERENCES $3"));
    }
    server.execute(database, "VACUUM ANALYZE");
    return database;
  }

  /** INSERT uses one core, so there is a session for each. */
  private static double timeInParallel(
      PostgresServer server, String database, List<String> scripts) {
    ExecutorService sessions =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    long start = System.nanoTime();
    CompletableFuture.allOf(
            scripts.stream()
                .map(it -> CompletableFuture.runAsync(() -> server.execute(database, it), sessions))
                .toArray(CompletableFuture<?>[]::new))
        .join();
    sessions.shutdown();
    return secondsSince(start);
  }

  /** Compares the number of rows, and a sum over the digests of all their values but the time. */
  private static void check(
      Warehouse warehouse, PostgresServer server, String database, List<VaultTable> tables)
      throws SQLException {
    try (Connection connection = server.connect(database)) {
      for (VaultTable table : tables) {
        String row =
            table.columns().stream()
                .filter(it -> it.id() != VaultTable.LOAD_TS)
                .map(it -> it.name() + "::text")
                .collect(joining(" || '|' || "));
        String query =
            """
            SELECT count(*) || ' ' || sum(translate(left(md5(%s), 12), 'abcdef', '012345')::bigint)
            FROM %s"""
                .formatted(row, table.qualifiedName());
        String expected = SeraiProcess.query(connection, query).get(0);
        String found = warehouse.execute(query).value(String.class);
        if (!expected.equals(found)) {
          throw new IllegalStateException(
              table.name() + " gives " + found + " instead of " + expected);
        }
      }
    }
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
