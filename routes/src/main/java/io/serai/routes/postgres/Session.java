package io.serai.routes.postgres;

import io.serai.core.source.StoredObject;
import io.serai.routes.database.Space;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection to the source, which another thread may cut. */
final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final int FETCHED_ROWS = 1024;

  private final Connection connection;
  private final Consumer<Session> onClose;
  private volatile @Nullable Statement running;

  /** Makes a value of the current row. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Work that needs a session. */
  interface Work {
    void run(Session session) throws SQLException;
  }

  Session(Connection connection, Consumer<Session> onClose) {
    this.connection = connection;
    this.onClose = onClose;
  }

  /** Runs one statement, or several as one transaction. */
  void execute(String script) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(script);
    }
  }

  /** Calls a function for its effect. */
  void call(String function, Object... arguments) throws SQLException {
    list("SELECT " + function, row -> true, arguments);
  }

  <T> T one(String sql, RowReader<T> reader, Object... arguments) throws SQLException {
    return list(sql, reader, arguments).get(0);
  }

  <T> List<T> list(String sql, RowReader<T> reader, Object... arguments) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setObject(i + 1, arguments[i]);
      }
      running = statement;
      List<T> values = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          values.add(reader.read(rows));
        }
      }
      return values;
    } finally {
      running = null;
    }
  }

  /**
   * Fetches a few rows at a time, for as long as the reader returns true. It needs a transaction.
   *
   * @param arguments in the text form of the types that the statement gives them
   */
  void fetch(String sql, List<String> arguments, RowReader<Boolean> reader) throws SQLException {
    // The driver keeps a cursor only if it takes itself to be in charge of the transaction.
    connection.setAutoCommit(false);
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setPoolable(false);
      statement.setFetchSize(FETCHED_ROWS);
      for (int i = 0; i < arguments.size(); i++) {
        statement.setObject(i + 1, arguments.get(i), Types.OTHER);
      }
      try (ResultSet rows = statement.executeQuery()) {
        boolean wanted = true;
        while (wanted && rows.next()) {
          wanted = reader.read(rows);
        }
      }
    }
  }

  /** Ends the transaction, if there is one. */
  void rollBack() throws SQLException {
    connection.setAutoCommit(false);
    connection.rollback();
    connection.setAutoCommit(true);
  }

  /** Interrupts whatever the server is doing for it, from any thread. */
  void cancel() {
    try {
      driver().cancelQuery();
    } catch (SQLException e) {
      LOG.debug("A session ended before its statement could be cancelled", e);
    }
  }

  /** Closes a session that may be dead already. */
  void dismiss() {
    try {
      close();
    } catch (SQLException e) {
      LOG.debug("A session ended before it could be closed", e);
    }
  }

  static List<Long> longs(ResultSet row, int arrayColumn) throws SQLException {
    return List.of((Long[]) row.getArray(arrayColumn).getArray());
  }

  List<StoredObject> space(String schema) throws SQLException {
    return Space.of(connection, schema);
  }

  boolean storesUtf8() throws SQLException {
    return "UTF8".equals(driver().getParameterStatus("server_encoding"));
  }

  CopyManager copy() throws SQLException {
    return driver().getCopyAPI();
  }

  int processId() throws SQLException {
    return driver().getBackendPID();
  }

  /** Text as SQL that reads the same in any session, whatever its settings. */
  static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Gives up on a server that sends nothing for this long; 0 waits for ever. */
  void expectAnswersWithin(int millis) throws SQLException {
    connection.setNetworkTimeout(Runnable::run, millis);
  }

  /** Ends the session at once, from any thread. */
  void abort() {
    onClose.accept(this);
    try {
      Statement statement = running;
      if (statement != null) {
        // A server process that is waiting does not notice that its socket has closed.
        statement.cancel();
      }
    } catch (SQLException e) {
      LOG.debug("A statement ended before it could be cancelled", e);
    }
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      LOG.debug("A session ended before it could be aborted", e);
    }
  }

  @Override
  public void close() throws SQLException {
    onClose.accept(this);
    connection.close();
  }

  private PGConnection driver() throws SQLException {
    return connection.unwrap(PGConnection.class);
  }
}
