package io.serai.acceptance.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.serai.acceptance.SeraiProcess;
import io.serai.sql.syntax.Nesting;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is within the stated limits gets through every later stage too. */
class LargeStatementsTest {
  private static final int LONG = 10_000;
  private static final int DEEP = Nesting.LIMIT - 5;

  private static Connection serai;

  @BeforeAll
  static void createTable() throws SQLException {
    serai = SeraiProcess.shared().connect();
    Answer.of(serai, "CREATE SCHEMA large; SET search_path = large");
    Answer.of(serai, "CREATE TABLE t (k integer); INSERT INTO t VALUES (7)");
  }

  @AfterAll
  static void dropTable() throws SQLException {
    Answer.of(serai, "DROP SCHEMA large CASCADE");
    serai.close();
  }

  static Stream<Arguments> queries() {
    return Stream.of(
        of("IN", "SELECT k FROM t WHERE k IN (" + list("%s", ", ") + ")", 7),
        of("NOT IN", "SELECT k FROM t WHERE -k NOT IN (" + list("%s", ", ") + ")", 7),
        of("OR", "SELECT k FROM t WHERE " + list("(k >= %s AND k <= %<s)", " OR "), 7),
        of("AND", "SELECT k FROM t WHERE " + list("k > -%s", " AND "), 7),
        of("CASE", "SELECT CASE k " + list("WHEN %s THEN -%<s", " ") + " END FROM t", -7),
        of("UNION ALL", "SELECT count(*) FROM (" + list("SELECT %s", " UNION ALL ") + ") s", LONG),
        of("sum", "SELECT k" + " + k".repeat(DEEP) + " FROM t GROUP BY k", 7 * (DEEP + 1)),
        of("calls", "SELECT " + "abs(".repeat(DEEP) + "k" + ")".repeat(DEEP) + " FROM t", 7),
        of(
            "tables",
            "SELECT k + 1 k FROM (".repeat(DEEP / 2) + "TABLE t" + ") s".repeat(DEEP / 2),
            7 + DEEP / 2),
        of("subqueries", "SELECT (".repeat(DEEP / 2) + "TABLE t" + ")".repeat(DEEP / 2), 7));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("queries")
  void aLongOrDeepQueryRuns(String sql, int expected) throws SQLException {
    assertThat(SeraiProcess.query(serai, sql)).containsExactly(String.valueOf(expected));
  }

  @Test
  void aLongInsertRuns() throws SQLException {
    Answer.of(serai, "CREATE TABLE many (k integer PRIMARY KEY, n numeric(9,2), s varchar(9))");
    String rows =
        IntStream.range(0, 100_000)
            .mapToObj(i -> "(" + i + ", 1.005, 'row')")
            .collect(Collectors.joining(", "));
    assertThat(Answer.of(serai, "INSERT INTO many VALUES " + rows).count()).isEqualTo(100_000);
    assertThat(SeraiProcess.query(serai, "SELECT sum(n) FROM many")).containsExactly("101000.00");
  }

  private static Arguments of(String name, String sql, int expected) {
    return arguments(named(name, sql), expected);
  }

  private static String list(String item, String separator) {
    return IntStream.rangeClosed(1, LONG)
        .mapToObj(item::formatted)
        .collect(Collectors.joining(separator));
  }
}
