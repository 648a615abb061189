package io.serai.acceptance.modeling;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.MariaDbServer;
import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sizes of sources' tables, against what those say themselves. */
class SourceStorageTest {
  private static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, x varchar(50))";
  private static final String INDEX = "CREATE INDEX by_x ON t (x)";

  @TempDir Path folder;
  private Warehouse warehouse;

  @BeforeEach
  void open() {
    warehouse = Warehouse.open(folder.resolve("data"));
  }

  @AfterEach
  void close() {
    try (Warehouse closing = warehouse) {
      closing.execute("DROP SOURCE IF EXISTS s CASCADE");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "jdbc"})
  void agreesWithPostgres(String type) throws SQLException {
    PostgresServer postgres = PostgresServer.shared();
    String database = postgres.createDatabase("space");
    postgres.execute(
        database,
        TABLE,
        INDEX,
        "INSERT INTO t SELECT i, i FROM generate_series(1, 900) i",
        "VACUUM t");
    attach(type, postgres.url(database), PostgresServer.USER);
    try (Connection source = postgres.connect(database)) {
      assertThat(totals())
          .isEqualTo(
              SeraiProcess.query(source, "VALUES (pg_indexes_size('t')), (pg_table_size('t'))"));
      source.setAutoCommit(false);
      source.createStatement().execute("LOCK t");
      assertThat(warehouse.execute("SHOW STORAGE s").rows())
          .extracting(it -> it.get("name"))
          .containsExactlyInAnyOrder("public.t", "public.t_pkey", "public.by_x");
    }
    warehouse.execute("DROP SOURCE s CASCADE");
    warehouse.execute("SYNC");
    assertThat(totals()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mysql", "jdbc"})
  void agreesWithMariaDb(String type) {
    MariaDbServer server = MariaDbServer.shared();
    String database = server.createDatabase("space");
    server.execute(database, TABLE, INDEX, "ANALYZE TABLE t");
    attach(type, server.url(database), MariaDbServer.USER);
    String from = " FROM information_schema.tables WHERE table_schema = database()";
    assertThat(totals())
        .isEqualTo(
            server.query(
                database, "SELECT index_length" + from + " UNION ALL SELECT data_length" + from));
  }

  @Test
  void agreesWithH2() throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("h2");
    try (Connection source = DriverManager.getConnection(url, "sa", "")) {
      source
          .createStatement()
          .execute(
              TABLE
                  + ";"
                  + INDEX
                  + "; INSERT INTO t SELECT x, x FROM system_range(1, 900); CHECKPOINT");
      attach("jdbc", url, "sa");
      assertThat(totals().stream().mapToLong(Long::parseLong).sum())
          .isPositive()
          .hasToString(
              SeraiProcess.query(source, "SELECT DB_OBJECT_TOTAL_SIZE('TABLE', 'PUBLIC', 'T')")
                  .get(0));
    }
  }

  @Test
  void listsAuxiliaryViewsOnce() {
    PostgresServer postgres = PostgresServer.shared();
    String database = postgres.createDatabase("space");
    postgres.execute(database, TABLE, "INSERT INTO t VALUES (1, 'a'), (2, 'b')");
    attach("postgres", postgres.url(database), PostgresServer.USER);
    warehouse.execute("ALTER SOURCE s SET (keep = 'auxiliary')");
    for (String view : List.of("a", "b")) {
      warehouse.execute("CREATE MATERIALIZED VIEW " + view + " AS SELECT x FROM s.t");
    }
    warehouse.execute("SYNC");
    assertThat(
            warehouse
                .execute(
                    "SELECT name, rows, bytes > 0 FROM repository.storage WHERE kind = 'auxiliary view'")
                .rows())
        .hasToString("[[public.a #1, 2, true]]");
  }

  private void attach(String type, String url, String user) {
    warehouse.execute(
        "CREATE SOURCE s TYPE %s WITH (url = '%s', username = '%s')".formatted(type, url, user));
    warehouse.execute("SYNC");
  }

  /** Of the indexes, then of the tables. */
  private List<String> totals() {
    return warehouse
        .execute(
            "SELECT sum(bytes) FROM repository.storage WHERE scope = 's' GROUP BY kind ORDER BY kind")
        .rows()
        .stream()
        .map(it -> String.valueOf(it.get(0)))
        .toList();
  }
}
