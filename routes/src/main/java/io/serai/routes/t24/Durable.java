package io.serai.routes.t24;

import io.serai.core.error.Outcomes;
import io.serai.core.source.SourceContext;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Reads raw records from the warehouse, waiting only for those that are still on their way. */
final class Durable {
  private static final int MAX_IN_FLIGHT = 20_000;

  private final SourceContext context;
  private final Set<Key> inFlight = new HashSet<>();

  /** Whether more is on its way than the keys say. */
  private boolean isUnsure;

  private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

  private record Key(long table, String id) {}

  Durable(SourceContext context) {
    this.context = context;
  }

  SourceContext context() {
    return context;
  }

  CompletableFuture<Void> last() {
    return last;
  }

  /** Notes a commit, with its journals by the id of their table. */
  void committed(CompletableFuture<Void> done, Map<Long, Journal> journals, boolean redefines) {
    if (last.isDone() && !last.isCompletedExceptionally()) {
      settle();
    }
    last = done;
    isUnsure |= redefines;
    journals.forEach(
        (table, journal) -> {
          isUnsure |= journal.isWhole() || inFlight.size() + journal.size() > MAX_IN_FLIGHT;
          if (!isUnsure) {
            journal.forEach(change -> inFlight.add(new Key(table, change.id())));
          }
        });
  }

  void settle() {
    Outcomes.await(last);
    inFlight.clear();
    isUnsure = false;
  }

  /** Waits until the last versions of these records are durable. */
  void await(RawTable raw, Collection<String> ids) {
    if (isUnsure
        || ids.stream().anyMatch(id -> inFlight.contains(new Key(raw.mirror().id(), id)))) {
      settle();
    }
  }

  /** Sends the wanted records as they are after a journal. */
  void forEachRecord(
      RawTable raw, Journal journal, Predicate<String> wanted, BiConsumer<String, String> sink) {
    if (!journal.isWhole()) {
      settle();
      raw.scan(context, id -> wanted.test(id) && !journal.changes(id), sink);
    }
    journal.forEach(
        change -> {
          if (change.xml() != null && wanted.test(change.id())) {
            sink.accept(change.id(), change.xml());
          }
        });
  }
}
