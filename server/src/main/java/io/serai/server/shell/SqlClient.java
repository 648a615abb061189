package io.serai.server.shell;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.serai.core.error.SqlState;
import io.serai.server.login.AdminPassword;
import io.serai.warehouse.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.NativeQuery;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.SqlCommand;
import org.postgresql.core.TransactionState;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PreferQueryMode;
import org.postgresql.util.PSQLWarning;

/** A connection to a server that prints whatever its statements return. */
public final class SqlClient implements AutoCloseable {
  private static final int LOGIN_SECONDS = 30;
  private static final Pattern REJECTED = Pattern.compile("(\\d+) rows? rejected");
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
    return run(sql, "", null);
  }

  /** As {@link #run(String)}, with the data for a {@code COPY … FROM STDIN}. */
  public boolean run(String sql, InputStream data) {
    return run(sql, "", data);
  }

  /** Runs a file's statements one by one, up to the first that fails, and says whether none did. */
  public boolean runScript(String name, String text) {
    for (Script.Statement statement : Script.of(text).statements()) {
      if (!run(statement.text(), name + ":" + statement.line() + ": ", null)) {
        return false;
      }
    }
    return true;
  }

  /**
   * What became of a file's rows.
   *
   * @param hint a query that shows the rejected ones
   */
  public record Loaded(long rows, long rejected, String hint) {}

  /** Sends a file by a COPY with the option FILE, and closes it. Empty if the statement failed. */
  public Optional<Loaded> load(String copy, InputStream file) throws IOException {
    ResultPrinter printer = new ResultPrinter(copy, "", out, err);
    long rows;
    running = true;
    try (file) {
      rows = connection.getCopyAPI().copyIn(copy, file);
    } catch (SQLException e) {
      printer.handleError(e);
      failed();
      return Optional.empty();
    } finally {
      running = false;
    }
    Loaded loaded = new Loaded(rows, 0, "");
    SQLWarning notice = connection.getQueryExecutor().getWarnings();
    for (; notice != null; notice = notice.getNextWarning()) {
      Matcher rejected = REJECTED.matcher(String.valueOf(notice.getMessage()));
      if (rejected.matches() && notice instanceof PSQLWarning full) {
        String hint = requireNonNull(full.getServerErrorMessage()).getHint();
        loaded = new Loaded(rows, Long.parseLong(rejected.group(1)), String.valueOf(hint));
      } else {
        printer.handleWarning(notice);
      }
    }
    return Optional.of(loaded);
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

  private boolean run(String sql, String origin, @Nullable InputStream data) {
    Transfer transfer = Transfer.of(sql);
    if (transfer == null) {
      return query(sql, origin);
    }
    if (transfer.isInbound() && data == null) {
      err.println(origin + "ERROR:  COPY FROM STDIN has no input here [0A000]");
      err.println("HINT:  Run it by itself: serai sql -c 'COPY … FROM STDIN' < FILE");
      return false;
    }
    return (transfer.before().isEmpty() || query(transfer.before(), origin))
        && (transfer.mappingAt() == null
            ? copy(transfer, origin, data)
            : query(transfer.withMapping(requireNonNull(data)), origin));
  }

  private boolean copy(Transfer transfer, String origin, @Nullable InputStream data) {
    ResultPrinter printer = new ResultPrinter(transfer.copy(), origin, out, err);
    running = true;
    try {
      if (transfer.isInbound()) {
        out.println("COPY " + connection.getCopyAPI().copyIn(transfer.copy(), data));
      } else {
        out.flush();
        transfer.receive(connection.getCopyAPI(), System.out, () -> printWarnings(printer));
      }
      return true;
    } catch (SQLException e) {
      printer.handleError(e);
      return failed();
    } catch (IOException e) {
      throw Transfer.unreadable(e);
    } finally {
      running = false;
      printWarnings(printer);
    }
  }

  private void printWarnings(ResultPrinter printer) {
    SQLWarning warning = connection.getQueryExecutor().getWarnings();
    for (; warning != null; warning = warning.getNextWarning()) {
      printer.handleWarning(warning);
    }
  }

  private boolean failed() {
    if (connection.getQueryExecutor().isClosed()) {
      throw SqlState.UNABLE_TO_CONNECT.error("the connection to the server was lost");
    }
    return false;
  }

  private boolean query(String sql, String origin) {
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
      return failed();
    } finally {
      running = false;
    }
  }
}
