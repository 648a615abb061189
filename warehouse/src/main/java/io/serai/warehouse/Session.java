package io.serai.warehouse;

import io.serai.core.type.Type;
import io.serai.core.value.Value;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One user's conversation with a warehouse: its settings and its transaction. It serves one thread
 * at a time; only {@link #cancel} may be called from another.
 *
 * <p>Every failure is a {@link io.serai.core.error.SeraiException}, and aborts the open
 * transaction.
 */
public interface Session extends AutoCloseable {
  /**
   * Runs one or more statements, with Java values for {@code $1}, {@code $2} and so on.
   *
   * @return the result of the last one
   */
  Result execute(String sql, @Nullable Object... parameters);

  /**
   * Runs a statement to its end. Outside a block or an implicit transaction it also commits.
   *
   * @param parameters one for each of the statement's parameter types, and of that type
   */
  CommandTag execute(PreparedStatement statement, List<Value> parameters, ResultSink sink);

  /**
   * Begins a statement that returns rows, for them to be fetched in parts. Outside a block it
   * begins an implicit transaction.
   *
   * @param notices takes those that come before the first fetch
   */
  Cursor open(PreparedStatement statement, List<Value> parameters, ResultSink notices);

  /** Runs {@code COPY … FROM STDIN} with a stream as its input, and leaves the stream open. */
  Result copy(String sql, InputStream data);

  /** Runs {@code COPY … TO STDOUT} with a stream as its output, and leaves the stream open. */
  Result copy(String sql, OutputStream data);

  /** The statements that PREPARE or a client has named. One with an empty text is empty. */
  Names<Optional<PreparedStatement>> preparedStatements();

  /** The columns of the cursor that DECLARE has given a name, or null if there is none. */
  @Nullable List<ResultColumn> cursorColumns(String name);

  /** Splits a text into its statements, of which there may be none. No name is looked up yet. */
  List<ParsedStatement> parse(String sql);

  /**
   * Finds a statement's parameter types and columns without running it.
   *
   * @param declared types for the first parameters; one that is null or left out is inferred
   */
  PreparedStatement prepare(ParsedStatement statement, List<@Nullable Type> declared);

  /**
   * Runs the statements of one message, which have no parameters, as one implicit transaction.
   * After each, the sink is told that it has {@linkplain ResultSink#completed completed}.
   */
  void executeAll(List<ParsedStatement> statements, ResultSink sink);

  /**
   * Makes the statements from here to {@link #endImplicitTransaction} commit together. Calling it
   * again before then changes nothing.
   */
  void beginImplicitTransaction();

  /** Commits the implicit transaction, if there is one. An explicit block stays open. */
  void endImplicitTransaction();

  /** Aborts the open transaction, as a failed statement does, for an error raised elsewhere. */
  void abortTransaction();

  TransactionStatus transactionStatus();

  /** What {@code pg_backend_pid()} gives. */
  int id();

  /**
   * Makes the running statement, or else the next fetch of an open {@link Cursor}, fail with 57014.
   */
  void cancel();

  /** Gives a setting the value that {@code RESET} returns to, as a client does on connecting. */
  void configure(String name, String value);

  /** Names the application in the statistics, for as long as {@code application_name} is empty. */
  void identify(String application);

  /** Keeps its statements out of the statistics, which a monitor that polls would fill. */
  void leaveOutOfStatistics();

  /**
   * The settings that PostgreSQL reports to its clients, such as {@code TimeZone}. The same map is
   * returned until a setting changes.
   */
  Map<String, String> reportedSettings();

  /** The zone in which this session reads and prints {@code timestamptz}. */
  ZoneId timeZone();

  /** Rolls back whatever is open. */
  @Override
  void close();
}
