package io.serai.acceptance.server;

import static io.serai.acceptance.SeraiProcess.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.serai.acceptance.PostgresServer;
import io.serai.acceptance.SeraiProcess;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PGInterval;
import org.postgresql.util.PGobject;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL's JDBC driver, used as applications use it. */
class JdbcTest {
  private static final SeraiProcess SERVER = SeraiProcess.shared();
  private static final String EVERY_TYPE =
      """
      CREATE TABLE jdbc_typed (id integer, a boolean, b smallint, c bigint, d numeric,
        e numeric(10,2), f real, g double precision, h char(4), i varchar(9), j text, k bytea,
        l date, m time, n timestamp, o timestamptz, p interval, q uuid, r json, s jsonb)""";

  private Connection connection;
  private Statement statement;

  @BeforeAll
  static void defineTables() {
    Numbers.create(SERVER, "jdbc_numbers");
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = SERVER.connect();
    statement = connection.createStatement();
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"binaryTransfer=false", "prepareThreshold=-1", "preferQueryMode=simple"})
  void everyTypeGoesInAndComesOutAsWithPostgres(String mode) throws SQLException {
    String postgresUrl =
        PostgresServer.shared().url(PostgresServer.shared().createDatabase("jdbc"));
    try (Connection postgres =
            DriverManager.getConnection(postgresUrl + "?" + mode, PostgresServer.USER, "");
        Connection serai =
            DriverManager.getConnection(
                SERVER.url() + "?" + mode, SeraiProcess.USER, SeraiProcess.PASSWORD)) {
      assertThat(roundTrip(serai)).containsExactlyElementsOf(roundTrip(postgres));
    }
  }

  @Test
  void aBatchCountsItsRowsAndFailsAsAWhole() throws SQLException {
    statement.execute("CREATE TABLE jdbc_batch (id integer PRIMARY KEY)");
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO jdbc_batch VALUES (?)")) {
      addAll(insert, IntStream.range(0, 600).toArray());
      assertThat(insert.executeBatch()).hasSize(600).containsOnly(1);
      addAll(insert, 600, 0, 601);
      assertThat(
              catchThrowableOfType(BatchUpdateException.class, insert::executeBatch).getSQLState())
          .isEqualTo("23505");
    }
    assertThat(query(connection, "SELECT count(*) FROM jdbc_batch")).containsExactly("600");
  }

  @Test
  void aCursorFetchesFromABillionRowsAndStopsWhenItIsClosed() throws SQLException {
    connection.setAutoCommit(false);
    statement.setFetchSize(7);
    try (ResultSet rows = statement.executeQuery(Numbers.endless("jdbc_numbers"))) {
      for (int row = 0; row < 5000; row++) {
        assertThat(rows.next()).isTrue();
      }
    }
    assertThat(query(connection, "SELECT 1")).containsExactly("1");
    connection.commit();
  }

  @Test
  void maxRowsStopsAQuery() throws SQLException {
    statement.setMaxRows(1);
    ResultSet rows = statement.executeQuery(Numbers.endless("jdbc_numbers"));
    assertThat(List.of(rows.next(), rows.next())).containsExactly(true, false);
  }

  @Test
  void aTimeoutCancelsTheStatementAndKeepsTheConnection() throws SQLException {
    statement.setQueryTimeout(1);
    String forHours =
        "SELECT count(*) FROM jdbc_numbers a, jdbc_numbers b, jdbc_numbers c, jdbc_numbers d"
            + " WHERE a.n + b.n + c.n + d.n < 0";
    assertThat(failure(forHours).getSQLState()).isEqualTo("57014");
    assertThat(connection.isValid(0)).isTrue();
  }

  @Test
  void aTransactionIsHiddenUntilItCommits() throws SQLException {
    statement.execute("CREATE TABLE jdbc_ledger (amount integer)");
    connection.setAutoCommit(false);
    statement.execute("INSERT INTO jdbc_ledger VALUES (1)");
    connection.rollback();
    statement.execute("INSERT INTO jdbc_ledger VALUES (2)");
    assertThat(SERVER.query("SELECT * FROM jdbc_ledger")).isEmpty();
    connection.commit();
    assertThat(SERVER.query("SELECT * FROM jdbc_ledger")).containsExactly("2");
  }

  @Test
  void errorsCarryAPositionADetailAndAHint() throws SQLException {
    assertThat(failure("SELECT 'ż🐢', nope FROM jdbc_numbers").getPosition()).isEqualTo(14);
    assertThat(failure("SELECT 1000::numeric(3,1)").getDetail()).contains("precision 3, scale 1");
    assertThat(failure("SELECT date '2024-13-01'").getHint()).contains("YYYY-MM-DD");
    statement.execute("DROP TABLE IF EXISTS jdbc_missing");
    assertThat((Throwable) statement.getWarnings()).hasMessageContaining("does not exist");
  }

  @Test
  void aPreparedStatementOutlivesAChangeOfItsColumns() throws SQLException {
    SERVER.execute("CREATE VIEW jdbc_shifting AS SELECT 1 AS a");
    try (PreparedStatement select = connection.prepareStatement("SELECT * FROM jdbc_shifting")) {
      for (int untilNamed = 0; untilNamed < 7; untilNamed++) {
        select.executeQuery().close();
      }
      SERVER.execute(
          "DROP VIEW jdbc_shifting; CREATE VIEW jdbc_shifting AS SELECT 'x' AS a, 2 AS b");
      assertThat(select.executeQuery().getMetaData().getColumnCount()).isEqualTo(2);
    }
  }

  @Test
  void readsATypeThatItHasNotWritten() throws SQLException {
    UUID id = new UUID(1, 2);
    ResultSet rows = statement.executeQuery("SELECT uuid '" + id + "', interval '1 day'");
    assertThat(rows.next()).isTrue();
    assertThat(List.of(rows.getObject(1), rows.getObject(2)))
        .containsExactly(id, new PGInterval("1 day"));
  }

  @Test
  void answersWhatAConnectionPoolAsks() throws SQLException {
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    connection.setClientInfo("ApplicationName", "pool");
    assertThat(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
    assertThat(connection.getSchema()).isEqualTo("public");
    assertThat(connection.getCatalog()).isEqualTo("serai");
    connection.setReadOnly(true);
    connection.setAutoCommit(false);
    assertThat(failure("DELETE FROM jdbc_numbers").getSQLState()).isEqualTo("25006");
  }

  @Test
  void cancelsARowThatIsRepeatedABillionTimes() throws SQLException {
    connection.setAutoCommit(false);
    statement.execute("SET statement_timeout = '1s'");
    statement.setFetchSize(10_000);
    String copies = "SELECT 1 FROM jdbc_numbers a, jdbc_numbers b, jdbc_numbers c";
    SQLException timeout =
        catchThrowableOfType(
            SQLException.class,
            () -> {
              ResultSet rows = statement.executeQuery(copies);
              while (rows.next()) {
                rows.getInt(1);
              }
            });
    assertThat(timeout.getSQLState()).isEqualTo("57014");
  }

  @Test
  void aLargeValueTravelsBothWays() throws SQLException {
    String large = "żółw ".repeat(1 << 20);
    try (PreparedStatement echo = connection.prepareStatement("SELECT ?::text")) {
      echo.setString(1, large);
      ResultSet rows = echo.executeQuery();
      assertThat(rows.next() && rows.getString(1).equals(large)).isTrue();
    }
  }

  private ServerErrorMessage failure(String sql) {
    return catchThrowableOfType(PSQLException.class, () -> statement.execute(sql))
        .getServerErrorMessage();
  }

  private static void addAll(PreparedStatement insert, int... ids) throws SQLException {
    for (int id : ids) {
      insert.setInt(1, id);
      insert.addBatch();
    }
  }

  /** Writes a row of values and a row of NULLs, and returns all that the driver says of them. */
  private static List<Object> roundTrip(Connection connection) throws SQLException {
    List<Object> values = values();
    String insert = "INSERT INTO jdbc_typed VALUES (?" + ", ?".repeat(values.size() - 1) + ")";
    connection.createStatement().execute("DROP TABLE IF EXISTS jdbc_typed; " + EVERY_TYPE);
    PreparedStatement write = connection.prepareStatement(insert);
    for (List<Object> row : List.of(values, Collections.nCopies(values.size(), null))) {
      for (int i = 0; i < row.size(); i++) {
        write.setObject(i + 1, row.get(i));
      }
      write.executeUpdate();
    }
    ResultSet rows =
        connection.prepareStatement("SELECT * FROM jdbc_typed ORDER BY id").executeQuery();
    ResultSetMetaData columns = rows.getMetaData();
    List<Object> seen = new ArrayList<>();
    while (rows.next()) {
      for (int i = 1; i <= values.size(); i++) {
        seen.add(
            Arrays.deepToString(
                new Object[] {
                  columns.getColumnType(i),
                  columns.getColumnTypeName(i),
                  columns.getPrecision(i),
                  columns.getScale(i),
                  rows.getObject(i)
                }));
      }
    }
    return seen;
  }

  private static List<Object> values() throws SQLException {
    return List.of(
        1,
        true,
        Short.MIN_VALUE,
        Long.MIN_VALUE,
        new BigDecimal("-123456789012345678901234567890.000100"),
        new BigDecimal("0.125"),
        0.1f,
        Double.NEGATIVE_INFINITY,
        "ab",
        "żółw🐢",
        "it's \\ \"quoted\"",
        new byte[] {0, -1, 39},
        LocalDate.of(-43, 3, 15),
        LocalTime.of(23, 59, 59, 999_999_000),
        LocalDateTime.MAX,
        OffsetDateTime.parse("2011-12-30T12:00:00.5+05:45"),
        new PGInterval("1 year -2 days 03:00:00.5"),
        new UUID(-1, 1),
        typed("json", "{\"b\": 1,  \"a\": 2}"),
        typed("jsonb", "{\"b\": 1,  \"a\": 2}"));
  }

  private static PGobject typed(String type, String text) throws SQLException {
    PGobject object = new PGobject();
    object.setType(type);
    object.setValue(text);
    return object;
  }
}
