package io.serai.server.shell;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.serai.core.error.SqlState;
import io.serai.server.login.AdminPassword;
import io.serai.warehouse.Warehouse;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.SqlCommand;
import org.postgresql.core.TransactionState;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;

/** A connection to a server that prints whatever its statements return. */
public final class SqlClient implements AutoCloseable {
  private static final int LOGIN_SECONDS = 30;
  private static final int AS_WRITTEN =
      QueryExecutor.QUERY_EXECUTE_AS_SIMPLE
          | QueryExecutor.QUERY_SUPPRESS_BEGIN
          | QueryExecutor.QUERY_ONESHOT;

  private final BaseConnection connection;
  private final PrintWriter out;
  private final PrintWriter err;
  private volatile boolean running;

  private SqlClient(BaseConnection connection, PrintWriter out, PrintWriter err) {
    this.connection = connection;
    this.out = out;
    this.err = err;
  }

  /** Logs in as the first user. */
  public static SqlClient connect(
      HostAndPort server, String password, PrintWriter out, PrintWriter err) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setServerNames(new String[] {server.getHost()});
    source.setPortNumbers(new int[] {server.getPort()});
    source.setDatabaseName(Warehouse.DATABASE);
    source.setApplicationName("serai");
    source.setPreferQueryMode(PreferQueryMode.SIMPLE);
    source.setLoginTimeout(LOGIN_SECONDS);
    try {
      BaseConnection connection =
          source.getConnection(Warehouse.ADMIN, password).unwrap(BaseConnection.class);
      return new SqlClient(connection, out, err);
    } catch (SQLException e) {
      boolean refused = SqlState.INVALID_PASSWORD.code().equals(e.getSQLState());
      throw SqlState.UNABLE_TO_CONNECT
          .error("cannot connect to " + server + ": " + Throwables.getRootCause(e).getMessage())
          .hint(
              refused
                  ? AdminPassword.HOW_TO_GIVE
                  : "Start a server with \"serai start\", or name it with --host and --sql-port.");
    }
  }

  /** Runs a text as one transaction, and says whether it succeeded. */
  public boolean run(String sql) {
    return run(sql, "");
  }

  /** Runs a file's statements one by one, up to the first that fails, and says whether none did. */
  public boolean runScript(String name, String text) {
    for (Script.Statement statement : Script.of(text).statements()) {
      if (!run(statement.text(), name + ":" + statement.line() + ": ")) {
        return false;
      }
    }
    return true;
  }

  /** Cancels the running statement. Any thread may call this. */
  public void cancel() {
    try {
      if (running) {
        connection.cancelQuery();
      }
    } catch (SQLException e) {
      err.println("The statement could not be cancelled: " + e.getMessage());
    }
  }

  TransactionState transactionState() {
    return connection.getTransactionState();
  }

  @Override
  public void close() {
    connection.getQueryExecutor().close();
  }

  private boolean run(String sql, String origin) {
    QueryExecutor executor = connection.getQueryExecutor();
    running = true;
    try {
      ResultPrinter printer = new ResultPrinter(sql, origin, out, err);
      executor.execute(
          executor.wrap(List.of(new NativeQuery(sql, SqlCommand.BLANK))),
          null,
          printer,
          0,
          0,
          AS_WRITTEN);
      return true;
    } catch (SQLException e) {
      if (executor.isClosed()) {
        throw SqlState.UNABLE_TO_CONNECT.error("the connection to the server was lost");
      }
      return false;
    } finally {
      running = false;
    }
  }
}
