package io.serai.warehouse.cursor;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.thread.Threads;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.RowSource;
import io.serai.warehouse.statement.Statements;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A statement that pushes its rows, made to give them on demand. It runs on a thread of its own,
 * but only while the session's thread waits for it, so the two never share the session at once.
 */
final class PausedStatement implements RowSource {
  private static final Executor THREADS = Executors.newCachedThreadPool(Threads.named("cursor"));

  private final Cancellation stop = new Cancellation(Duration.ZERO);
  private final Semaphore statementsTurn = new Semaphore(0);
  private final Semaphore sessionsTurn = new Semaphore(0);
  private final List<Problem> notices = new ArrayList<>();
  private List<ResultColumn> columns = List.of();
  private @Nullable Batch offered;
  private @Nullable CommandTag tag;
  private @Nullable SeraiException failure;
  private boolean isRunning = true;

  private PausedStatement() {}

  /** Runs a statement until it has its snapshot, its plan and its columns. */
  static PausedStatement begin(Statements.Command<?> command, Execution execution) {
    PausedStatement paused = new PausedStatement();
    Execution own = execution.with(paused.new Handover()).with(paused.stop);
    THREADS.execute(() -> paused.run(command, own));
    try {
      paused.awaitTurn(execution);
      return paused;
    } catch (RuntimeException failed) {
      paused.close();
      throw failed;
    }
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next(Execution caller, boolean wait) {
    offered = null;
    if (!hasEnded()) {
      resume();
      awaitTurn(caller);
    }
    return offered;
  }

  @Override
  public CommandTag tag() {
    return requireNonNull(tag);
  }

  /** Returns once the statement has let go of the session. */
  @Override
  public void close() {
    stop.cancel(SqlState.QUERY_CANCELED.error("the cursor was closed").problem());
    while (isRunning || !hasEnded()) {
      if (!isRunning) {
        resume();
      }
      sessionsTurn.acquireUninterruptibly();
      isRunning = false;
    }
  }

  private boolean hasEnded() {
    return tag != null || failure != null;
  }

  private void resume() {
    isRunning = true;
    statementsTurn.release();
  }

  private void awaitTurn(Execution caller) {
    caller.cancellation().check();
    while (!Uninterruptibles.tryAcquireUninterruptibly(sessionsTurn, Cancellation.POLL)) {
      caller.cancellation().check();
      caller.sink().idle();
    }
    isRunning = false;
    notices.forEach(caller.sink()::notice);
    notices.clear();
    if (failure != null) {
      throw failure;
    }
  }

  private void run(Statements.Command<?> command, Execution execution) {
    try {
      tag = command.run(execution);
    } catch (RuntimeException | Error thrown) {
      failure = SeraiException.from(thrown);
    } finally {
      sessionsTurn.release();
    }
  }

  /** The statement's side, which pauses whenever it has something to give. */
  private final class Handover implements ResultSink {
    @Override
    public void columns(List<ResultColumn> described) {
      columns = described;
      pause();
    }

    @Override
    public void rows(Batch rows) {
      Batch page = Batch.of(rows.types());
      for (int row = 0; row < rows.size(); row++) {
        for (long copies = rows.weight(row); copies > 0; copies--) {
          page.append(rows, row, 1);
          if (page.isFull()) {
            offer(page);
            page = Batch.of(rows.types());
          }
        }
      }
      if (!page.isEmpty()) {
        offer(page);
      }
    }

    @Override
    public void notice(Problem notice) {
      notices.add(notice);
    }

    private void offer(Batch page) {
      offered = page;
      pause();
    }

    private void pause() {
      sessionsTurn.release();
      statementsTurn.acquireUninterruptibly();
      stop.check();
    }
  }
}
