package io.serai.warehouse.keep;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.repository.Repository;
import io.serai.core.error.Outcomes;
import io.serai.core.source.LoadAudit;
import io.serai.core.table.Edit;
import io.serai.core.thread.Threads;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Books;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Writes a row to {@code repository.load_audit} whenever a source is read again for a view. */
public final class Refills implements AutoCloseable {
  private final Engine engine;
  private final Books books;

  /** The engine reports from threads that must not wait for the timeline. */
  private final ExecutorService writer =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          Threads.named("refills"),
          new ThreadPoolExecutor.DiscardPolicy());

  private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

  public Refills(Engine engine, Books books) {
    this.engine = engine;
    this.books = books;
  }

  synchronized void add(long table, Set<Long> views, String reason) {
    Instant at = Instant.now();
    last = CompletableFuture.runAsync(() -> write(table, views, reason, at), writer);
  }

  /** Completes once all that has been reported is visible. */
  CompletableFuture<Void> written() {
    return last;
  }

  @Override
  public void close() {
    writer.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(writer);
  }

  private void write(long tableId, Set<Long> views, String reason, Instant at) {
    Catalog catalog = engine.catalog();
    Relation table = catalog.relation(tableId);
    if (table == null) {
      return;
    }
    String names =
        views.stream()
            .flatMap(id -> Stream.ofNullable(catalog.relation(id)))
            .map(Relation::qualifiedName)
            .sorted()
            .collect(joining(", "));
    LoadAudit audit = new LoadAudit("refill for " + names + ": " + reason, at, 0, 0, null);
    Edit row = Repository.LOAD_AUDIT.put(List.of(books.entry(table, audit)));
    Outcomes.await(engine.maintainer().submit(changes -> changes.apply(row)));
  }
}
