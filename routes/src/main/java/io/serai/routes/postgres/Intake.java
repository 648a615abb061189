package io.serai.routes.postgres;

import io.serai.core.error.SeraiException;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.ChangeKind;
import io.serai.core.table.Edit;
import io.serai.core.value.Value;
import io.serai.routes.feed.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends transactions down the route without waiting for them, and knows which are durable. */
final class Intake implements AutoCloseable {
  private final SourceContext context;
  private final Function<Delivery, CompletableFuture<Void>> route;
  private final Deque<Committing> committing = new ArrayDeque<>();
  private @Nullable SourceTransaction open;
  private List<Edit> edits = new ArrayList<>();
  private long durable;
  private OptionalLong untold = OptionalLong.empty();

  private record Committing(long lsn, CompletableFuture<Void> done) {}

  Intake(SourceContext context, Function<Delivery, CompletableFuture<Void>> route) {
    this.context = context;
    this.route = route;
  }

  long define(SourceTable table, Map<Integer, Value> fill) {
    return afterEdits().define(table, fill);
  }

  void drop(SourceTable table) {
    afterEdits().drop(table.localId());
  }

  void report(SourceTable table, ChangeKind kind, String detail) {
    open().report(table.localId(), kind, detail);
  }

  void statement(String sql) {
    open().statement(sql);
  }

  /** Parts two of the source's transactions that commit as one. */
  void endOfTransaction() {
    afterEdits().endOfTransaction();
  }

  boolean keepsHistory() {
    return context.keepsHistory();
  }

  void add(Edit edit) {
    edits.add(edit);
  }

  /**
   * Names the source's transaction for what follows. The warehouse hears of it only if any does.
   */
  void belongsTo(long xid) {
    if (!edits.isEmpty()) {
      send();
    }
    untold = OptionalLong.of(xid);
  }

  void withhold(long table) {
    afterEdits().withhold(table);
  }

  /** Says that a table holds other rows than the stream has told, without giving any. */
  void reloadEmpty(long table) {
    add(new Edit.BeginReload(table));
    add(new Edit.EndReload(table));
  }

  /** Sends the edits so far, so that a large transaction does not gather here. */
  void send() {
    deliver(null).join();
  }

  void commit(Position position, Instant at) {
    retire();
    CompletableFuture<Void> done = deliver(new Delivery.Commit(position.toString(), at));
    discard();
    committing.add(new Committing(position.lsn(), done));
  }

  /** Completes once the last commit is durable and visible. */
  CompletableFuture<Void> lastCommit() {
    return committing.isEmpty()
        ? CompletableFuture.completedFuture(null)
        : committing.getLast().done();
  }

  /** The position of the last commit that is durable, or 0. */
  long durable() {
    retire();
    return durable;
  }

  /** Waits for the commits so far, and tells whether they became durable in time. */
  boolean awaitDurable(Duration limit) throws InterruptedException {
    try {
      lastCommit().get(limit.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (ExecutionException e) {
      throw SeraiException.from(e);
    } catch (TimeoutException e) {
      return false;
    }
  }

  /** Waits until the warehouse's position stands still, and forgets what was sent before. */
  void settle() throws InterruptedException {
    discard();
    durable = 0;
    while (!committing.isEmpty()) {
      try {
        committing.remove().done().get();
      } catch (ExecutionException e) {
        throw SeraiException.from(e);
      }
    }
  }

  @Override
  public void close() {
    discard();
  }

  /** Drops the transaction that is open. */
  void discard() {
    edits.clear();
    if (open != null) {
      open.close();
      open = null;
    }
  }

  /** Throws if the warehouse has refused a commit. */
  private void retire() {
    while (!committing.isEmpty() && committing.getFirst().done().isDone()) {
      Committing first = committing.remove();
      first.done().join();
      durable = first.lsn();
    }
  }

  private CompletableFuture<Void> deliver(Delivery.@Nullable Commit commit) {
    Delivery delivery = new Delivery(open(), edits, commit);
    edits = new ArrayList<>();
    return route.apply(delivery);
  }

  /** A change of layout must not pass the rows that came before it. */
  private SourceTransaction afterEdits() {
    if (!edits.isEmpty()) {
      send();
    }
    return open();
  }

  private SourceTransaction open() {
    if (open == null) {
      open = context.begin();
    }
    if (untold.isPresent()) {
      open.belongsTo(untold.getAsLong());
      untold = OptionalLong.empty();
    }
    return open;
  }
}
