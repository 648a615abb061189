package io.serai.acceptance.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * The same tables and views in Serai and in PostgreSQL, where a view is a plain one and so is
 * always right.
 */
final class Twins implements AutoCloseable {
  /** Where Serai's tables come from. */
  enum Tables {
    LOCAL,
    MIRRORED
  }

  /** How alike two answers must be. */
  enum Match {
    EXACT,
    /** Of equal values such as 1.0 and 1.00, a group may show any. */
    BY_VALUE
  }

  private record View(String name, String sql, Match match) {}

  private final Tables tables;
  private final String schema;
  private final Connection postgres;
  private final Connection serai;
  private final List<View> views = new ArrayList<>();

  Twins(Tables tables, List<String> createTables) throws SQLException {
    this.tables = tables;
    this.schema = PostgresServer.shared().createDatabase("twins");
    this.postgres = PostgresServer.shared().connect(schema);
    this.serai = SeraiProcess.shared().connect();
    // Estimates for tables that were never analyzed are high enough to have each query compiled.
    execute(postgres, "SET jit = off");
    execute(serai, "CREATE SCHEMA " + schema);
    execute(serai, "SET search_path = %1$s, %1$s_source".formatted(schema));
    execute(postgres, String.join("; ", createTables));
    execute(
        serai,
        tables == Tables.LOCAL
            ? String.join("; ", createTables)
            : "CREATE SOURCE %s_source TYPE postgres WITH (url = '%s', username = '%s')"
                .formatted(schema, PostgresServer.shared().url(schema), PostgresServer.USER));
  }

  void createView(String name, String sql, Match match) throws SQLException {
    execute(postgres, "CREATE VIEW " + name + " AS " + sql);
    execute(serai, "CREATE MATERIALIZED VIEW " + name + " AS " + sql);
    views.add(new View(name, sql, match));
  }

  /** Runs statements as one transaction. */
  void commit(List<String> statements) throws SQLException {
    String transaction = "BEGIN; " + String.join("; ", statements) + "; COMMIT";
    execute(postgres, transaction);
    execute(serai, tables == Tables.LOCAL ? transaction : "SYNC " + schema + "_source");
  }

  /** Each view holds PostgreSQL's rows, or fails with its SQLSTATE. */
  void assertViewsAgree(String when) {
    for (View view : views) {
      assertAgree(when, view, "TABLE " + view.name());
    }
  }

  /** So does each view's query when it runs once, and VERIFY finds no difference. */
  void assertQueriesAgree(String when) {
    for (View view : views) {
      if (!isError(assertAgree(when, view, view.sql()))) {
        assertThat(answer(serai, "VERIFY " + view.name(), Match.EXACT))
            .as("VERIFY %s %s: %s", view.name(), when, view.sql())
            .isEmpty();
      }
    }
  }

  /** Serai's rows in sorted order, each with a space between its values; or else the SQLSTATE. */
  List<String> read(String view) {
    return answer(serai, "TABLE " + view, Match.EXACT);
  }

  @Override
  public void close() throws SQLException {
    try (postgres;
        serai) {
      execute(serai, "DROP SCHEMA " + schema + " CASCADE");
      if (tables == Tables.MIRRORED) {
        execute(serai, "DROP SOURCE " + schema + "_source");
      }
    }
  }

  private List<String> assertAgree(String when, View view, String query) {
    List<String> expected = answer(postgres, query, view.match());
    assertThat(answer(serai, query, view.match()))
        .as("%s %s: %s", query.startsWith("TABLE") ? query : "the query", when, view.sql())
        .isEqualTo(expected);
    return expected;
  }

  private static boolean isError(List<String> answer) {
    return !answer.isEmpty() && answer.get(0).startsWith("ERROR");
  }

  private static List<String> answer(Connection connection, String sql, Match match) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(value(result, i, match));
        }
        rows.add(String.join(" ", values));
      }
      return rows.stream().sorted().toList();
    } catch (SQLException e) {
      boolean isInternal = e.getSQLState().startsWith("XX");
      return List.of("ERROR " + e.getSQLState() + (isInternal ? " " + e.getMessage() : ""));
    }
  }

  private static String value(ResultSet result, int column, Match match) throws SQLException {
    String text = result.getString(column);
    if (text == null || match == Match.EXACT) {
      return text == null ? "NULL" : text;
    }
    return switch (result.getMetaData().getColumnType(column)) {
      case Types.NUMERIC, Types.DOUBLE, Types.REAL ->
          new BigDecimal(text).stripTrailingZeros().toPlainString();
      case Types.CHAR -> text.stripTrailing();
      default -> text;
    };
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new SQLException(e.getMessage() + "\nin " + sql, e.getSQLState(), e);
    }
  }
}
