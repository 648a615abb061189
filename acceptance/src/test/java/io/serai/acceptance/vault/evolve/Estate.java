package io.serai.acceptance.vault.evolve;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.warehouse.Result;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.Warehouse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A warehouse with the vault {@code dv} over the schema {@code shop}. Every statement runs in
 * PostgreSQL, and reaches {@code shop} through a source or by running there too.
 */
final class Estate implements AutoCloseable {
  /** Where the vault's tables come from. */
  enum Origin {
    POSTGRES,
    LOCAL
  }

  private final Origin origin;
  private final Path folder;
  private final String database = PostgresServer.shared().createDatabase("vaulted");
  private final Connection postgres = PostgresServer.shared().connect(database);
  private final List<String> statements = new ArrayList<>();
  private Warehouse warehouse;

  Estate(Origin origin, Path folder, String tables, String options) throws SQLException {
    this.origin = origin;
    this.folder = folder;
    this.warehouse = Warehouse.open(folder);
    if (origin == Origin.LOCAL) {
      serai("CREATE SCHEMA shop");
    }
    write(tables);
    if (origin == Origin.POSTGRES) {
      serai("CREATE SOURCE shop TYPE postgres WITH (" + login() + ")");
      serai("SYNC");
    }
    serai("CREATE VAULT dv FROM shop" + (options.isEmpty() ? "" : " WITH (" + options + ")"));
  }

  /** Runs each script as one transaction, and waits until the vault has it. */
  void change(String... scripts) throws SQLException {
    for (String script : scripts) {
      write(script);
      serai("SYNC");
    }
  }

  /** Runs them all before Serai sees the first. */
  void backlog(String... scripts) throws SQLException {
    if (origin == Origin.POSTGRES) {
      serai("ALTER SOURCE shop PAUSE");
    }
    for (String script : scripts) {
      write(script);
    }
    if (origin == Origin.POSTGRES) {
      serai("ALTER SOURCE shop RESUME");
    }
    serai("SYNC");
  }

  void restart() {
    statements.add("-- restart");
    warehouse.close();
    warehouse = Warehouse.open(folder);
  }

  Result serai(String sql) {
    return warehouse.execute(sql);
  }

  /** Each row as its values with bars between. */
  List<String> query(String sql) {
    return serai(sql).rows().stream()
        .map(row -> row.values().stream().map(Objects::toString).collect(Collectors.joining("|")))
        .toList();
  }

  long count(String rows) {
    return Objects.requireNonNull(serai("SELECT count(*) FROM " + rows).value(Long.class));
  }

  List<String> columns(String relation) {
    return serai("TABLE " + relation).columns().stream().map(ResultColumn::name).toList();
  }

  String typeOf(String relation, String column) {
    return serai("SELECT " + column + " FROM " + relation).columns().get(0).type().toString();
  }

  List<String> relations() {
    return query("SELECT table_name FROM information_schema.tables WHERE table_schema = 'dv'");
  }

  /** The version and operator of each thing that has been done to the model. */
  List<String> operators() {
    return serai("SHOW VAULT dv VERSIONS").rows().stream()
        .skip(1)
        .map(row -> row.get("version") + " " + row.get("operator"))
        .toList();
  }

  /** The options with which a source or a sink reaches the database. */
  String login() {
    return "url = '%s', username = '%s'"
        .formatted(PostgresServer.shared().url(database), PostgresServer.USER);
  }

  List<String> inPostgres(String sql) {
    try {
      return SeraiProcess.query(postgres, sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Whether PostgreSQL would run the script. It is rolled back. */
  boolean accepts(String script) throws SQLException {
    postgres.setAutoCommit(false);
    try (Statement statement = postgres.createStatement()) {
      statement.execute(script);
      return origin == Origin.POSTGRES || isSupported(script);
    } catch (SQLException refused) {
      return false;
    } finally {
      postgres.rollback();
      postgres.setAutoCommit(true);
    }
  }

  /** Checks that the current view of each table has the table's columns and rows. */
  void assertCurrent(String... tables) {
    for (String table : tables) {
      String view = "dv.current_" + table;
      assertThat(columns(view)).as(view).isEqualTo(columns("shop." + table));
      assertThat(query("SELECT t::text FROM " + view + " t"))
          .as(view)
          .containsExactlyInAnyOrderElementsOf(inPostgres("SELECT t::text FROM " + table + " t"));
    }
  }

  /** All that has been run and what came of it, for a failure's message. */
  String story() {
    return Stream.of(statements, query("SHOW VAULT dv VERSIONS"), query("SHOW VAULTS"))
        .flatMap(List::stream)
        .collect(Collectors.joining("\n"));
  }

  @Override
  public void close() throws SQLException {
    try (postgres;
        Warehouse last = warehouse) {
      last.execute("DROP VAULT IF EXISTS dv CASCADE; DROP SOURCE IF EXISTS shop CASCADE");
    }
  }

  /** Local tables lack a few things, such as a foreign key between two kinds of number. */
  private boolean isSupported(String script) {
    try {
      serai("BEGIN; SET LOCAL search_path = shop; " + script + "; ROLLBACK");
      return true;
    } catch (SeraiException refused) {
      if (!refused.state().equals(SqlState.FEATURE_NOT_SUPPORTED)) {
        throw refused;
      }
      return false;
    }
  }

  private void write(String script) throws SQLException {
    statements.add(script + ";");
    try (Statement statement = postgres.createStatement()) {
      statement.execute(script);
    }
    if (origin == Origin.LOCAL) {
      serai("BEGIN; SET LOCAL search_path = shop; " + script + "; COMMIT");
    }
  }
}
