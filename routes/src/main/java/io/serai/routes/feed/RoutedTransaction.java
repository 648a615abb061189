package io.serai.routes.feed;

import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.Edit;
import io.serai.core.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends a transaction's edits down the route: in one exchange if it is small, or else in parts. */
final class RoutedTransaction extends ForwardingTransaction {
  private static final long BYTES_IN_AN_EXCHANGE = 1 << 20;

  private final Function<Delivery, CompletableFuture<Void>> route;
  private List<Edit> edits = new ArrayList<>();
  private long bytes;

  RoutedTransaction(SourceTransaction target, Function<Delivery, CompletableFuture<Void>> route) {
    super(target);
    this.route = route;
  }

  @Override
  public long define(SourceTable table, Map<Integer, Value> fill) {
    sendEdits();
    return target.define(table, fill);
  }

  @Override
  public void drop(String localId) {
    sendEdits();
    target.drop(localId);
  }

  @Override
  public void endOfTransaction() {
    sendEdits();
    target.endOfTransaction();
  }

  @Override
  public void add(Edit edit) {
    edits.add(edit);
    bytes += edit instanceof Edit.Rows changed ? changed.rows().bytes() : 0;
    if (bytes >= BYTES_IN_AN_EXCHANGE) {
      sendEdits();
    }
  }

  @Override
  public CompletableFuture<Void> commit(String position, Instant committedAt) {
    return send(new Delivery.Commit(position, committedAt));
  }

  private void sendEdits() {
    if (!edits.isEmpty()) {
      send(null).join();
    }
  }

  private CompletableFuture<Void> send(Delivery.@Nullable Commit commit) {
    Delivery delivery = new Delivery(target, edits, commit);
    edits = new ArrayList<>();
    bytes = 0;
    return route.apply(delivery);
  }
}
