package io.serai.warehouse.advice;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.repository.Ledger;
import io.serai.core.table.Edit;
import io.serai.maintenance.Reading;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.usage.QueryPattern;
import io.serai.warehouse.usage.Usage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Draws advice from the statistics on request, and writes it if it has changed. */
final class Advisor {
  /** Only so many patterns are planned again: those that have taken the most time. */
  private static final int WORKLOAD = 200;

  /** What has been learnt of patterns is forgotten after so many requests, so it cannot pile up. */
  private static final int REQUESTS_REMEMBERED = 100;

  private final Engine engine;
  private final Usage usage;
  private final Lock lock = new ReentrantLock();
  private final Map<Long, List<?>> written = new HashMap<>();
  private CompletableFuture<Long> lastCommit = CompletableFuture.completedFuture(0L);
  private @Nullable Basis basis;
  private int requests;
  private IndexAdvice indexes = new IndexAdvice();
  private AggregateAdvice aggregates = new AggregateAdvice();

  /**
   * What the planner's choices rest on.
   *
   * @param sizes the tables' rows, as powers of two
   */
  private record Basis(Catalog catalog, List<Integer> sizes, int period) {}

  Advisor(Engine engine) {
    this.engine = engine;
    this.usage = Usage.of(engine);
  }

  static List<RepositoryTable> tables() {
    return List.of(
        Dormant.LEDGER.table(), IndexCandidate.LEDGER.table(), AggregateCandidate.LEDGER.table());
  }

  /** Brings one of the tables up to the statistics that have been written. */
  void refresh(RepositoryTable table, Cancellation cancellation, Runnable check) {
    CompletableFuture<Long> commit;
    cancellation.acquire(lock);
    try (Reading reading = engine.maintainer().read()) {
      Trials trials = new Trials(engine, reading.snapshot());
      if (table.id() == Dormant.LEDGER.table().id()) {
        write(Dormant.LEDGER, dormant(trials.catalog()));
      } else if (table.id() == IndexCandidate.LEDGER.table().id()) {
        rebase(trials.catalog(), reading.snapshot());
        write(IndexCandidate.LEDGER, indexes.candidates(workload(), trials, check));
      } else {
        rebase(trials.catalog(), reading.snapshot());
        write(AggregateCandidate.LEDGER, aggregates.candidates(workload(), trials, check));
      }
      commit = lastCommit;
    } finally {
      lock.unlock();
    }
    cancellation.await(commit, check);
  }

  private List<Dormant> dormant(Catalog catalog) {
    return new Dormancy(catalog, usage.hits(), engine.maintainer().subscribers().followed())
        .since(usage.settings().dormantAfter().before(Instant.now()));
  }

  private List<QueryPattern> workload() {
    return usage.patterns().stream()
        .sorted(Comparator.comparingDouble(QueryPattern::millis).reversed())
        .limit(WORKLOAD)
        .toList();
  }

  /** Forgets what was learnt on another basis. */
  private void rebase(Catalog catalog, Contents contents) {
    List<Integer> sizes = new ArrayList<>();
    for (Relation relation : catalog.relations()) {
      TableVersion rows =
          relation instanceof RepositoryTable ? null : contents.table(relation.id());
      sizes.add(rows == null ? 0 : Long.numberOfLeadingZeros(rows.rowCount()));
    }
    Basis now = new Basis(catalog, sizes, requests++ / REQUESTS_REMEMBERED);
    if (!now.equals(basis)) {
      basis = now;
      indexes = new IndexAdvice();
      aggregates = new AggregateAdvice();
    }
  }

  private <T> void write(Ledger<T> ledger, List<T> rows) {
    long id = ledger.table().id();
    if (!rows.equals(written.get(id))) {
      List<Edit> edits =
          List.of(new Edit.BeginReload(id), ledger.put(rows), new Edit.EndReload(id));
      lastCommit = engine.maintainer().submit(changes -> edits.forEach(changes::apply));
      written.put(id, rows);
    }
  }
}
