package io.serai.sql.function;

import io.serai.acceptance.PostgresServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks PostgreSQL about expressions, many at a time. An error comes back as its SQLSTATE. */
final class Oracle implements AutoCloseable {
  private static final String TYPES =
      """
      CREATE FUNCTION types(expressions text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
      DECLARE e text; t text;
      BEGIN
        FOREACH e IN ARRAY expressions LOOP
          BEGIN
            EXECUTE 'SELECT pg_typeof(CASE WHEN false THEN ' || e || ' END)' INTO t;
            RETURN NEXT t;
          EXCEPTION WHEN OTHERS THEN RETURN NEXT 'error ' || SQLSTATE;
          END;
        END LOOP;
      END $$""";

  private static final String VALUES =
      """
      CREATE OR REPLACE FUNCTION answers(cells text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
      DECLARE a text[];
      BEGIN
        FOREACH a SLICE 1 IN ARRAY cells LOOP
          BEGIN
            RETURN NEXT CASE WHEN (%1$s) IS NULL THEN 'NULL' ELSE concat(%1$s) END;
          EXCEPTION WHEN OTHERS THEN RETURN NEXT 'error ' || SQLSTATE;
          END;
        END LOOP;
      END $$""";

  private final Connection connection;

  Oracle() throws SQLException {
    PostgresServer server = PostgresServer.shared();
    connection = server.connect(server.createDatabase("functions"));
    execute("SET synchronous_commit = off");
    execute("CREATE TYPE mood AS ENUM ('" + String.join("', '", Samples.MOOD.labels()) + "')");
    execute(TYPES);
  }

  /** Whether the second operand is a path, which is text in Serai. */
  static boolean takesPath(String name) {
    return name.matches("@[?@]|jsonb_path_\\w+");
  }

  /** How SQL writes a call. */
  static String spell(String name, List<String> given) {
    List<String> operands = new ArrayList<>(given);
    if (takesPath(name)) {
      operands.set(1, operands.get(1) + "::jsonpath");
    }
    if (Character.isLetter(name.charAt(0)) && !name.startsWith("is ")) {
      boolean isSyntax = List.of("greatest", "least", "nullif").contains(name);
      return (isSyntax ? name : '"' + name + '"') + "(" + String.join(", ", operands) + ")";
    }
    return (operands.size() == 1 ? "" : operands.get(0))
        + " "
        + name
        + " "
        + operands.get(operands.size() - 1);
  }

  List<String> types(List<String> expressions) throws SQLException {
    return query("SELECT types(?)", expressions.toArray());
  }

  /** The value of an expression over {@code a[1]}, {@code a[2]} and so on, for each row. */
  List<String> values(String expression, List<List<@Nullable String>> rows, ZoneId zone)
      throws SQLException {
    execute("SET TimeZone = '" + zone + "'; " + VALUES.formatted(expression));
    return query(
        "SELECT answers(?)",
        rows.stream().map(row -> row.toArray(String[]::new)).toArray(String[][]::new));
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private List<String> query(String sql, Object[] texts) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setArray(1, connection.createArrayOf("text", texts));
      List<String> answers = new ArrayList<>();
      try (ResultSet results = statement.executeQuery()) {
        while (results.next()) {
          answers.add(results.getString(1));
        }
      }
      return answers;
    }
  }
}
