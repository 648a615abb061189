package io.serai.maintenance.timeline;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A transaction on the timeline, and the promise to whoever sent it. */
public final class Entry {
  final CompletableFuture<Long> outcome = new CompletableFuture<>();
  final long queuedAt = System.nanoTime();

  private final Transaction transaction;
  private @Nullable RuntimeException refusal;
  private long timestamp;

  Entry(Transaction transaction) {
    this.transaction = transaction;
  }

  public boolean standsAlone() {
    return transaction.standsAlone();
  }

  public void run(Changeset changes) {
    try {
      transaction.check(changes);
    } catch (RuntimeException refused) {
      refusal = refused;
      return;
    }
    transaction.apply(changes);
    timestamp = changes.timestamp();
  }

  /** Tells the sender, once the group is durable: even a refusal may rest on what came before. */
  public void complete() {
    if (refusal == null) {
      outcome.complete(timestamp);
    } else {
      outcome.completeExceptionally(refusal);
    }
  }
}
