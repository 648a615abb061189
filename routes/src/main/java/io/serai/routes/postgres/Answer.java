package io.serai.routes.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SeraiException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one query, on their way from the thread that fetches them to the one that asked. That
 * one thus stays free to be cancelled, and works while the next rows arrive.
 */
final class Answer {
  private static final int BATCHES_AHEAD = 4;

  private final Session session;
  private final Query query;
  private final String label;
  private final BlockingQueue<Optional<Batch>> batches = new ArrayBlockingQueue<>(BATCHES_AHEAD);
  private volatile boolean satisfied;
  private volatile boolean abandoned;
  private volatile @Nullable Throwable failure;
  private boolean cancelled;

  Answer(Session session, Query query, long number) {
    this.session = session;
    this.query = query;
    this.label = number == 0 ? "/* serai query */ " : "/* serai maintenance " + number + " */ ";
  }

  /** Sends the statement. This is the end of the source's route for queries. */
  void fetch() {
    TextRows rows = new TextRows(0, query.layout(), edit -> hand(Optional.of(edit.rows())));
    try {
      if (query.seeks()) {
        List<String> arguments = new ArrayList<>();
        String sql =
            query.sql(
                value -> {
                  arguments.add(value);
                  return "?";
                });
        rows.fetch(session, label + sql, arguments, () -> !satisfied);
      } else {
        rows.copy(session, label + query.sql(Session::literal));
      }
    } catch (SQLException | SeraiException e) {
      failure = e;
    }
  }

  /** Goes down the route, on a thread of its own. */
  void travel(Consumer<Answer> route) {
    try {
      route.accept(this);
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      hand(Optional.empty());
    }
  }

  /** Passes the rows on. If this throws, the session is of no further use. */
  void sendTo(BatchSink sink, Patience patience) {
    try {
      patience.await(millis -> pass(batches.poll(millis, TimeUnit.MILLISECONDS), sink));
    } catch (RuntimeException | Error e) {
      abandoned = true;
      batches.clear();
      session.cancel();
      throw e;
    }
  }

  /** Whether the statement was cut short, which may have failed the transaction. */
  boolean wasCancelled() {
    return cancelled;
  }

  /** An {@link SQLException}, a value that is not of its type, or a fault of the route. */
  @Nullable Throwable failure() {
    return cancelled && failure instanceof SQLException e && "57014".equals(e.getSQLState())
        ? null
        : failure;
  }

  /** Tells whether that was the end. */
  @SuppressWarnings("NullableOptional") // The queue gives null while it is empty.
  private boolean pass(@Nullable Optional<Batch> next, BatchSink sink) {
    if (next != null && next.isEmpty()) {
      return true;
    }
    if (satisfied && !cancelled) {
      cancelled = true;
      session.cancel();
    } else if (!satisfied && next != null) {
      sink.accept(next.get());
      satisfied = query.mayStopEarly() && sink.isSatisfied();
    }
    return false;
  }

  private void hand(Optional<Batch> next) {
    if (!abandoned) {
      Uninterruptibles.putUninterruptibly(batches, next);
    }
  }
}
