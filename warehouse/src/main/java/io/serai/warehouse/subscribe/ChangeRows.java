package io.serai.warehouse.subscribe;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.maintenance.history.ChangeReader;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.RowSource;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A view's changes as rows that start with their timestamp and their weight. */
final class ChangeRows implements RowSource {
  private static final Duration HEARTBEAT = Duration.ofSeconds(1);
  private static final int ADDED_COLUMNS = 2;

  private final ChangeReader reader;
  private final List<ResultColumn> columns;
  private final List<Type> types;
  private final SubscribeOptions options;
  private long progressSentAt = System.nanoTime();
  private long count;
  private boolean hasEnded;
  private @Nullable Problem stall;
  private @Nullable SeraiException failure;

  ChangeRows(ChangeReader reader, List<ResultColumn> columns, SubscribeOptions options) {
    this.reader = reader;
    this.columns = columns;
    this.types = columns.stream().map(ResultColumn::type).toList();
    this.options = options;
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public @Nullable Batch next(Execution caller, boolean wait) {
    while (!hasEnded) {
      caller.cancellation().check();
      Batch rows = poll();
      if (rows != null) {
        count += rows.size();
        return rows;
      }
      if (hasEnded) {
        break;
      }
      if (!wait) {
        return Batch.of(types);
      }
      if (failure != null) {
        throw failure;
      }
      warnOfStall(caller);
      caller.sink().idle();
      reader.await(Cancellation.POLL);
    }
    return null;
  }

  @Override
  public CommandTag tag() {
    return new CommandTag("SELECT", count);
  }

  @Override
  public boolean isEndless() {
    return true;
  }

  @Override
  public void close() {
    reader.close();
  }

  /** The rows that are ready, or null. */
  private @Nullable Batch poll() {
    try {
      while (failure == null) {
        ChangeReader.Change change = reader.poll();
        if (change == null) {
          return whenCaughtUp();
        }
        if (change.rows() != null) {
          return labelled(change.timestamp(), change.rows());
        }
        if (options.progress()) {
          return progress(change.timestamp());
        }
      }
    } catch (SeraiException ended) {
      failure = ended;
    }
    return null;
  }

  private @Nullable Batch whenCaughtUp() {
    long frontier = reader.frontier();
    hasEnded = !options.follow();
    boolean isDue =
        hasEnded ? count == 0 : System.nanoTime() - progressSentAt > HEARTBEAT.toNanos();
    return options.progress() && isDue ? progress(frontier) : null;
  }

  private Batch labelled(long timestamp, Batch changes) {
    int size = changes.size();
    Column[] all = new Column[types.size()];
    all[0] = new Column(Type.BIGINT);
    all[1] = new Column(Type.BIGINT);
    Arrays.fill(all[0].reset(size), timestamp);
    System.arraycopy(changes.weights(), 0, all[1].reset(size), 0, size);
    System.arraycopy(changes.columns(), 0, all, ADDED_COLUMNS, changes.width());
    Arrays.fill(changes.weights(), 1);
    return new Batch(all, changes.weights(), size);
  }

  private Batch progress(long timestamp) {
    progressSentAt = System.nanoTime();
    Batch row = Batch.of(types);
    row.column(0).append(timestamp);
    row.column(1).append(0);
    for (int i = ADDED_COLUMNS; i < row.width(); i++) {
      row.column(i).appendNull();
    }
    row.endRow(1);
    return row;
  }

  private void warnOfStall(Execution caller) {
    Problem problem = reader.stall();
    if (problem != null && stall == null) {
      caller.notice(
          SqlState.WARNING
              .error("the view's changes are held back: " + problem.message())
              .hint("Once it is right again, one change covers all that has happened meanwhile.")
              .problem());
    }
    stall = problem;
  }
}
