package io.serai.routes.sink.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.OverloadedException;
import com.datastax.oss.driver.api.core.servererrors.WriteTimeoutException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs one prepared statement for many rows, all with one timestamp, so that their order and any
 * repeat make no difference. Rows of one partition go as a batch, which is one write to Cassandra.
 */
final class Requests {
  private static final int BATCH_BYTES = 32 << 10;
  private static final int WAITING_BYTES = 1 << 20;

  /** A request takes one permit, and one more for each {@link #BYTES_FOR_A_PERMIT}. */
  private static final int PERMITS = 256;

  private static final int BYTES_FOR_A_PERMIT = 2 << 10;
  private static final int RETRIES = 3;

  private final CqlSession session;
  private final PreparedStatement statement;
  private final int partitionSize;
  private final long timestamp;
  private final Map<List<@Nullable ByteBuffer>, Group> waiting = new HashMap<>();
  private final Semaphore permits = new Semaphore(PERMITS);
  private int waitingBytes;
  private volatile @Nullable Throwable failure;

  private static final class Group {
    final List<BatchableStatement<?>> rows = new ArrayList<>();
    int bytes;
  }

  /** The statement's first parameters are the partition key. */
  Requests(CqlSession session, PreparedStatement statement, int partitionSize, long timestamp) {
    this.session = session;
    this.statement = statement;
    this.partitionSize = partitionSize;
    this.timestamp = timestamp;
  }

  /** A null cell makes a tombstone if it {@code erases}, and is otherwise left out. */
  void add(List<? extends @Nullable ByteBuffer> cells, boolean erases) {
    BoundStatementBuilder row = statement.boundStatementBuilder();
    int bytes = 0;
    for (int i = 0; i < cells.size(); i++) {
      ByteBuffer cell = cells.get(i);
      if (cell != null || erases) {
        row = row.setBytesUnsafe(i, cell);
      }
      bytes += Integer.BYTES + (cell == null ? 0 : cell.remaining());
    }
    Group group =
        waiting.computeIfAbsent(
            new ArrayList<>(cells.subList(0, partitionSize)), unused -> new Group());
    if (group.bytes + bytes > BATCH_BYTES) {
      send(group);
    }
    group.rows.add(row.build());
    group.bytes += bytes;
    waitingBytes += bytes;
    if (waitingBytes > WAITING_BYTES || waiting.size() > PERMITS) {
      sendAll();
    }
  }

  /** Returns once Cassandra has taken every row. */
  void finish() {
    sendAll();
    acquire(PERMITS);
  }

  private void sendAll() {
    waiting.values().forEach(this::send);
    waiting.clear();
  }

  private void send(Group group) {
    if (group.rows.isEmpty()) {
      return;
    }
    int cost = Math.min(PERMITS, 1 + group.bytes / BYTES_FOR_A_PERMIT);
    acquire(cost);
    Statement<?> request =
        group.rows.size() == 1
            ? group.rows.get(0)
            : BatchStatement.newInstance(BatchType.UNLOGGED, group.rows);
    execute(request.setQueryTimestamp(timestamp), cost, RETRIES);
    waitingBytes -= group.bytes;
    group.rows.clear();
    group.bytes = 0;
  }

  /** A node that is only busy is given time, or a long delivery would begin again and again. */
  private void execute(Statement<?> request, int cost, int retries) {
    session
        .executeAsync(request)
        .whenComplete(
            (result, error) -> {
              if (retries > 0
                  && (error instanceof WriteTimeoutException
                      || error instanceof OverloadedException)) {
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS)
                    .execute(() -> execute(request, cost, retries - 1));
                return;
              }
              if (error != null && failure == null) {
                failure = error;
              }
              permits.release(cost);
            });
  }

  private void acquire(int cost) {
    try {
      permits.acquire(cost);
    } catch (InterruptedException interrupt) {
      throw Link.stopped(interrupt);
    }
    if (failure != null) {
      throw new CompletionException(failure);
    }
  }
}
