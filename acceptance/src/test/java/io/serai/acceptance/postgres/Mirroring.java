package io.serai.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.postgresql.util.PSQLException;

/** A new database, and the source that mirrors it. In Serai's statements, @ is its name. */
final class Mirroring implements AutoCloseable {
  private static final AtomicInteger SOURCES = new AtomicInteger();

  final PostgresServer postgres;
  final String database;
  final String name = "source_" + SOURCES.incrementAndGet();
  private final SeraiProcess server;
  private Connection serai;

  Mirroring() throws SQLException {
    this(PostgresServer.shared());
  }

  Mirroring(PostgresServer postgres) throws SQLException {
    this(postgres, postgres.createDatabase("mirrored"));
  }

  /** Another source over a database that exists. */
  Mirroring(PostgresServer postgres, String database) throws SQLException {
    this(SeraiProcess.shared(), postgres, database);
  }

  Mirroring(SeraiProcess server, PostgresServer postgres) throws SQLException {
    this(server, postgres, postgres.createDatabase("mirrored"));
  }

  private Mirroring(SeraiProcess server, PostgresServer postgres, String database)
      throws SQLException {
    this.server = server;
    this.postgres = postgres;
    this.database = database;
    this.serai = server.connect();
  }

  /** For after Serai has been started again. */
  void reconnect() throws SQLException {
    serai.close();
    serai = server.connect();
  }

  /** Runs each string at the source as one transaction. */
  void write(String... scripts) {
    postgres.execute(database, scripts);
  }

  /** A transaction at the source that has run the script and stays open. */
  Connection begin(String script) throws SQLException {
    Connection connection = postgres.connect(database);
    connection.setAutoCommit(false);
    run(connection, script);
    return connection;
  }

  List<String> atSource(String query) throws SQLException {
    try (Connection connection = postgres.connect(database)) {
      return SeraiProcess.query(connection, query);
    }
  }

  /** Creates the source, and returns the notices. */
  List<String> attach(String... options) throws SQLException {
    return attachAs(PostgresServer.USER, options);
  }

  List<String> attachAs(String role, String... options) throws SQLException {
    List<String> all = new ArrayList<>(List.of(options));
    all.add("url = '" + postgres.url(database) + "'");
    all.add("username = '" + role + "'");
    return serai("CREATE SOURCE @ TYPE postgres WITH (" + String.join(", ", all) + ")");
  }

  /** Runs a statement in Serai, and returns the notices. */
  List<String> serai(String sql) throws SQLException {
    return run(serai, sql.replace("@", name));
  }

  List<String> query(String sql) throws SQLException {
    return SeraiProcess.query(serai, sql.replace("@", name));
  }

  /** The SQLSTATE, message, detail and hint with which Serai refuses a statement. */
  String refusal(String sql) {
    return refusal(() -> serai(sql));
  }

  static String refusal(Callable<?> action) {
    PSQLException refused = catchThrowableOfType(PSQLException.class, action::call);
    assertThat((Throwable) refused).as("the refusal").isNotNull();
    return refused.getSQLState() + " " + refused.getMessage();
  }

  void sync() throws SQLException {
    serai("SYNC @");
  }

  /** Syncs, and checks that each table reads in Serai as it does at the source. */
  void assertMirrored(String... tables) throws SQLException {
    sync();
    for (String table : tables) {
      assertThat(query("SELECT * FROM @." + table).stream().sorted().toList())
          .as(table)
          .isEqualTo(atSource("SELECT * FROM " + table).stream().sorted().toList());
      String columns =
          "SELECT attname FROM pg_attribute WHERE attrelid = '%s'::regclass AND attnum > 0"
              + " AND NOT attisdropped ORDER BY attnum";
      assertThat(query(columns.formatted("@." + table)))
          .isEqualTo(atSource(columns.formatted(table)));
    }
  }

  /** Makes a view in Serai and a plain one at the source. In the query, @. marks each table. */
  void createView(String view, String query) throws SQLException {
    write("CREATE VIEW " + view + " AS " + query.replace("@.", ""));
    serai("CREATE MATERIALIZED VIEW @_" + view + " AS " + query);
  }

  /** Syncs, and checks that each view reads in Serai as it does at the source. */
  void assertViews(String... views) throws SQLException {
    sync();
    for (String view : views) {
      assertThat(query("TABLE @_" + view))
          .as(view)
          .containsExactlyInAnyOrderElementsOf(atSource("TABLE " + view));
    }
  }

  int postgresVersion() throws SQLException {
    return Integer.parseInt(atSource("SHOW server_version_num").get(0)) / 1_00_00;
  }

  /** This source's row of SHOW SOURCES. */
  String status() throws SQLException {
    return query("SHOW SOURCES").stream()
        .filter(row -> row.startsWith(name + "|"))
        .findFirst()
        .orElseThrow();
  }

  /** The name of the slot, the publication and the schema, if there is only one source. */
  String installed() throws SQLException {
    return atSource("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'serai%'").get(0);
  }

  /** All that any source has put in this database. */
  List<String> footprint() throws SQLException {
    return atSource(
        """
        SELECT 'slot' FROM pg_replication_slots WHERE database = current_database()
        UNION ALL SELECT 'publication' FROM pg_publication WHERE pubname LIKE 'serai%'
        UNION ALL SELECT 'trigger' FROM pg_event_trigger
        UNION ALL SELECT 'schema' FROM pg_namespace WHERE nspname LIKE 'serai%'
        """);
  }

  String replicaIdentity(String table) throws SQLException {
    return atSource("SELECT relreplident FROM pg_class WHERE oid = '" + table + "'::regclass")
        .get(0);
  }

  /** Pauses the source, and waits until the server has let go of its slot. */
  void pause() throws SQLException {
    serai("ALTER SOURCE @ PAUSE");
    awaitAtSource(
        "SELECT NOT EXISTS (SELECT FROM pg_replication_slots"
            + " WHERE active AND database = current_database())");
  }

  void resume() throws SQLException {
    serai("ALTER SOURCE @ RESUME");
  }

  void awaitAtSource(String condition) {
    eventually(() -> atSource(condition).equals(List.of("t")));
  }

  static void eventually(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20)).until(condition);
  }

  static List<String> run(Connection connection, String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(script);
      List<String> notices = new ArrayList<>();
      for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
        notices.add(w.getMessage());
      }
      return notices;
    }
  }

  @Override
  public void close() throws SQLException {
    try (Connection last = serai) {
      run(last, "DROP SOURCE IF EXISTS " + name + " CASCADE");
    }
  }
}
