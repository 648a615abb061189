package io.serai.warehouse.session;

import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.core.value.Value;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.Cursor;
import io.serai.warehouse.Names;
import io.serai.warehouse.ParsedStatement;
import io.serai.warehouse.PreparedStatement;
import io.serai.warehouse.Result;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Session;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.cursor.OpenCursor;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.Settings;
import io.serai.warehouse.setting.SettingsState;
import io.serai.warehouse.setting.SystemSettings;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Prepared;
import io.serai.warehouse.statement.SessionObjects;
import io.serai.warehouse.statement.Statements;
import io.serai.warehouse.transaction.TransactionControl;
import io.serai.warehouse.transaction.Writers;
import io.serai.warehouse.usage.Trace;
import io.serai.warehouse.usage.Usage;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one user's statements, each under a cancellation, and aborts the transaction if one fails.
 */
final class EmbeddedSession implements Session {
  private static final Problem CANCELED =
      SqlState.QUERY_CANCELED.error("canceling statement due to user request").problem();
  private static final Problem TERMINATED =
      SqlState.ADMIN_SHUTDOWN
          .error("terminating connection due to administrator command")
          .problem();

  private final Engine engine;
  private final String user;
  private final StatementParser parser;
  private final Settings settings;
  private final SessionObjects objects;
  private final Trace trace;
  private final TransactionControl control;
  private final Consumer<EmbeddedSession> onClose;

  /** Held while the session works, so that closing it from outside waits for that to end. */
  private final Lock busy = new ReentrantLock();

  private final AtomicInteger cancelRequests = new AtomicInteger();
  private volatile @Nullable Cancellation running;
  private volatile @Nullable Problem ended;

  private long idleSince = System.nanoTime();

  /** Whether the user has yet to hear that the transaction sat idle for too long. */
  private boolean hasExpired;

  EmbeddedSession(
      Engine engine,
      String user,
      StatementParser parser,
      Writers writers,
      Consumer<EmbeddedSession> onClose) {
    this.engine = engine;
    this.user = user;
    this.parser = parser;
    this.trace = Usage.of(engine).newTrace();
    this.objects = new SessionObjects(trace);
    this.settings = new Settings(user, name -> SystemSettings.get(engine, name));
    this.control = new TransactionControl(engine, settings, writers, new CursorLifetimes());
    this.onClose = onClose;
  }

  @Override
  public Result execute(String sql, @Nullable Object... parameters) {
    ResultCollector collector = new ResultCollector();
    if (parameters.length == 0) {
      return collect(sql, collector);
    }
    List<ParsedStatement> statements = parse(sql);
    collector.completed(guarded(unused -> executeWith(statements, parameters, collector)));
    return collector.result();
  }

  private CommandTag executeWith(
      List<ParsedStatement> statements, @Nullable Object[] objects, ResultSink sink) {
    if (statements.size() != 1) {
      throw SqlState.SYNTAX_ERROR.error("parameters need a text with exactly one statement");
    }
    Prepared prepared = prepare(statements.get(0), Prepared.typesOf(objects));
    trace.runs(prepared.text());
    return execute(prepared, prepared.fromJava(objects, timeZone()), sink);
  }

  @Override
  public CommandTag execute(PreparedStatement statement, List<Value> parameters, ResultSink sink) {
    Prepared prepared = (Prepared) statement;
    return guarded(
        cancellation -> {
          trace.runs(prepared.text());
          Execution execution =
              execution(prepared.bind(parameters), prepared.guard(sink), cancellation);
          return run(prepared.command(), execution.withText(prepared.text()));
        });
  }

  @Override
  public Cursor open(PreparedStatement statement, List<Value> parameters, ResultSink notices) {
    Prepared prepared = (Prepared) statement;
    return guarded(
        cancellation -> {
          trace.runs(prepared.text());
          requireRunnable(prepared.command());
          control.beginImplicit();
          Execution execution =
              execution(prepared.bind(parameters), notices, cancellation).withText(prepared.text());
          Supplier<Cursor> begin =
              () ->
                  new Portal(
                      prepared,
                      objects.cursors().open(prepared.command(), null, execution),
                      cancellation);
          return control.attempt(begin, cancellation);
        });
  }

  @Override
  public Result copy(String sql, InputStream data) {
    return collect(sql, StreamCopy.from(data));
  }

  @Override
  public Result copy(String sql, OutputStream data) {
    return collect(sql, StreamCopy.to(data));
  }

  private Result collect(String sql, ResultCollector collector) {
    executeAll(parse(sql), collector);
    return collector.result();
  }

  @Override
  public Names<Optional<PreparedStatement>> preparedStatements() {
    return objects.statements();
  }

  @Override
  public @Nullable List<ResultColumn> cursorColumns(String name) {
    return guarded(unused -> Optional.ofNullable(objects.cursors().declared().all().get(name)))
        .map(OpenCursor::columns)
        .orElse(null);
  }

  @Override
  public void executeAll(List<ParsedStatement> statements, ResultSink sink) {
    for (int i = 0; i < statements.size(); i++) {
      StatementParser.Parsed parsed = (StatementParser.Parsed) statements.get(i);
      boolean last = i == statements.size() - 1;
      guarded(
          cancellation -> {
            trace.runs(parsed.text());
            if (!last) {
              control.beginImplicit();
            }
            Execution execution = execution(Execution.Parameters.NONE, sink, cancellation);
            CommandTag tag = run(parsed.command(), execution.withText(parsed.text()));
            if (last) {
              control.endImplicit(cancellation);
            }
            sink.completed(tag);
            return tag;
          });
    }
  }

  /** Runs work that has no SQL as a statement. */
  <T> T perform(Function<Execution, T> work) {
    return guarded(
        cancellation -> {
          Execution execution =
              execution(Execution.Parameters.NONE, new ResultCollector(), cancellation);
          return control.run(() -> work.apply(execution), cancellation);
        });
  }

  private CommandTag run(Statements.Command<?> command, Execution execution) {
    requireRunnable(command);
    Cancellation cancellation = execution.cancellation();
    RetriedSink sink = new RetriedSink(execution.sink());
    Supplier<CommandTag> statement = () -> command.run(execution.with(sink));
    return trace.completes(
        command.handler().isRepeatable()
            ? control.run(statement, sink::shown, cancellation)
            : control.attempt(statement, cancellation));
  }

  @Override
  public List<ParsedStatement> parse(String sql) {
    return guarded(unused -> trace.onlyIfFailing(sql, true, () -> parser.parse(sql)));
  }

  @Override
  public Prepared prepare(ParsedStatement statement, List<@Nullable Type> declared) {
    Statements.Command<?> command = ((StatementParser.Parsed) statement).command();
    Execution.Parameters parameters = new Execution.Parameters(new ArrayList<>(declared), null);
    return guarded(
        cancellation ->
            trace.onlyIfFailing(
                statement.text(),
                false,
                () -> {
                  requireRunnable(command);
                  Execution execution = execution(parameters, new ResultCollector(), cancellation);
                  return control.run(
                      () -> Prepared.of(statement.text(), command, execution), cancellation);
                }));
  }

  private void requireRunnable(Statements.Command<?> command) {
    if (!command.handler().endsBlock()) {
      control.requireNotFailed();
    }
  }

  private Execution execution(
      Execution.Parameters parameters, ResultSink sink, Cancellation cancellation) {
    return new Execution(
        engine, user, settings, control, objects, cancellation, parameters, sink, "");
  }

  private <T> T guarded(Function<Cancellation, T> work) {
    busy.lock();
    Cancellation outer = running;
    SettingsState before = settings.current();
    Cancellation cancellation = outer != null ? outer : new Cancellation(before.statementTimeout());
    SqlState outcome = SqlState.SUCCESSFUL_COMPLETION;
    try {
      running = cancellation;
      Problem why = ended;
      if (why != null) {
        throw why.toException();
      }
      if (hasExpired) {
        hasExpired = false;
        throw SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT
            .error("the transaction was rolled back because it sat idle for too long")
            .hint("Run ROLLBACK and try again, or raise idle_in_transaction_session_timeout.");
      }
      return work.apply(cancellation);
    } catch (StackOverflowError tooDeep) {
      control.abort();
      outcome = SqlState.STATEMENT_TOO_COMPLEX;
      throw outcome.error("stack depth limit exceeded").hint("Nest the statement less deeply.");
    } catch (RuntimeException | AssertionError | OutOfMemoryError failure) {
      control.abort();
      SeraiException error = SeraiException.from(failure);
      outcome = error.problem().state();
      throw error;
    } finally {
      running = outer;
      idleSince = System.nanoTime();
      try {
        if (outer == null) {
          trace.end(before, cancellation.startedAt(), idleSince, outcome);
        }
      } finally {
        busy.unlock();
      }
    }
  }

  @Override
  public void beginImplicitTransaction() {
    control.beginImplicit();
  }

  @Override
  public void endImplicitTransaction() {
    guarded(
        cancellation -> {
          control.endImplicit(cancellation);
          return control.status();
        });
  }

  @Override
  public void abortTransaction() {
    whenIdle(control::abort);
  }

  @Override
  public TransactionStatus transactionStatus() {
    return control.status();
  }

  @Override
  public int id() {
    return objects.sessionId();
  }

  @Override
  public void cancel() {
    cancelRequests.incrementAndGet();
    cancel(CANCELED);
  }

  private void cancel(Problem why) {
    Cancellation cancellation = running;
    if (cancellation != null) {
      cancellation.cancel(why);
    }
  }

  /** Rolls back a transaction that has sat idle too long: its snapshot keeps every removed row. */
  void expireIfIdle() {
    if (!busy.tryLock()) {
      return;
    }
    try {
      Duration limit = settings.current().idleTimeout();
      if (control.isOpen() && !limit.isZero() && System.nanoTime() - idleSince > limit.toNanos()) {
        control.abort();
        hasExpired = true;
      }
    } finally {
      busy.unlock();
    }
  }

  /** Fails the running statement and all later ones, because the warehouse is closing. */
  void terminate() {
    ended = TERMINATED;
    cancel(TERMINATED);
  }

  @Override
  public void configure(String name, String value) {
    settings.configure(name, value);
  }

  @Override
  public void identify(String application) {
    trace.identify(application);
  }

  @Override
  public void leaveOutOfStatistics() {
    trace.mute();
  }

  @Override
  public Map<String, String> reportedSettings() {
    return settings.current().reported();
  }

  @Override
  public ZoneId timeZone() {
    return settings.current().zone();
  }

  @Override
  public void close() {
    if (ended == null) {
      ended = SqlState.CONNECTION_DOES_NOT_EXIST.error("the session is closed").problem();
    }
    whenIdle(
        () -> {
          control.rollback();
          objects.cursors().declared().clear();
        });
    onClose.accept(this);
  }

  private void whenIdle(Runnable action) {
    busy.lock();
    try {
      action.run();
    } finally {
      busy.unlock();
    }
  }

  /**
   * A cursor that has no name in SQL. Its fetches, and the pauses between them, are one statement.
   */
  private final class Portal implements Cursor {
    private final Prepared prepared;
    private final OpenCursor cursor;
    private final Cancellation whole;
    private final int earlierCancelRequests = cancelRequests.get();
    private final Trace own = trace.detach();
    private boolean hasFetched;
    private long sentInAll;

    Portal(Prepared prepared, OpenCursor cursor, Cancellation whole) {
      this.whole = whole;
      this.prepared = prepared;
      this.cursor = cursor;
    }

    @Override
    public @Nullable CommandTag fetch(long maxRows, ResultSink sink) {
      long sent;
      try {
        sent = forward(maxRows, sink);
      } catch (SeraiException failure) {
        record(failure.problem().state());
        throw failure;
      }
      hasFetched = true;
      sentInAll += sent;
      CommandTag tag = cursor.outcome();
      if (tag != null) {
        own.completes(tag);
        record(SqlState.SUCCESSFUL_COMPLETION);
      }
      return tag == null || tag.rows() == null ? tag : new CommandTag(tag.command(), sent);
    }

    private long forward(long maxRows, ResultSink sink) {
      return guarded(
          cancellation -> {
            control.requireNotFailed();
            // A request that came between two fetches was meant for this statement too.
            if (cancelRequests.get() != earlierCancelRequests) {
              throw CANCELED.toException();
            }
            whole.check();
            prepared.guard(sink).columns(cursor.columns());
            Execution execution = execution(Execution.Parameters.NONE, sink, cancellation);
            return cursor.forward(maxRows, execution, hasFetched, sink::rows);
          });
    }

    private void record(SqlState outcome) {
      own.end(settings.current(), whole.startedAt(), System.nanoTime(), outcome);
    }

    @Override
    public void close() {
      whenIdle(
          () -> {
            objects.cursors().close(cursor);
            own.completes(new CommandTag("SELECT", sentInAll));
            record(SqlState.SUCCESSFUL_COMPLETION);
          });
    }
  }

  private final class CursorLifetimes implements TransactionControl.Dependent {
    @Override
    public void beforeCommit(Cancellation cancellation) {
      objects
          .cursors()
          .beforeCommit(
              () -> execution(Execution.Parameters.NONE, new ResultCollector(), cancellation));
    }

    @Override
    public void afterCommit() {
      objects.cursors().afterCommit();
    }

    @Override
    public void end() {
      objects.cursors().endTransaction();
    }
  }
}
