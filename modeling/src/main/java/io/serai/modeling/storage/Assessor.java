package io.serai.modeling.storage;

import io.serai.catalog.Catalog;
import io.serai.catalog.Source;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.core.source.StoredObject;
import io.serai.core.table.Edit;
import io.serai.core.thread.Threads;
import io.serai.maintenance.Reading;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Link;
import io.serai.warehouse.source.Sources;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Measures, and records what it finds. SYNC only marks the figures as old and their next reader has
 * them measured, so that nobody pays for figures that nobody reads.
 */
final class Assessor {
  private static final Logger LOG = LoggerFactory.getLogger(Assessor.class);

  /** For how long a reader takes the figures as they are, unless there has been a SYNC. */
  private static final Duration FRESH = Duration.ofSeconds(10);

  private final Engine engine;
  private final Sources sources;
  private final Lock recording = new ReentrantLock();
  private final AtomicLong outdatings = new AtomicLong();
  private volatile Refresh last = new Refresh(-1, 0);

  private record Refresh(long outdatings, long nanos) {}

  Assessor(Engine engine) {
    this.engine = engine;
    this.sources = engine.shared(Sources.class);
  }

  /** A materialized view has no reader to wait for. */
  void outdate(Cancellation cancellation) {
    outdatings.incrementAndGet();
    Catalog catalog = engine.catalog();
    if (catalog.dependents(List.of(Figure.CURRENT.table(), Figure.HISTORY.table())).stream()
        .anyMatch(View::materialized)) {
      refresh(cancellation);
    }
  }

  void refresh(Cancellation cancellation) {
    Refresh next = new Refresh(outdatings.get(), System.nanoTime());
    Refresh known = last;
    if (known.outdatings() != next.outdatings() || next.nanos() - known.nanos() > FRESH.toNanos()) {
      record(measureAll(cancellation, cancellation::check), true, cancellation);
      last = next;
    }
  }

  /** Takes a sample of whatever has grown or shrunk, and else writes nothing. */
  void sample(Runnable checkIn) {
    Cancellation never = new Cancellation(Duration.ZERO);
    record(measureAll(never, checkIn), false, never);
  }

  /** Measures one source's database or, given null, the warehouse. */
  List<Item> measure(@Nullable Source source, Cancellation cancellation) {
    List<Item> items =
        source == null
            ? WarehouseSurvey.of(engine)
            : cancellation
                .await(ask(source))
                .orElseThrow(
                    () ->
                        SqlState.WRONG_OBJECT_TYPE
                            .error("source \"" + source.name() + "\" is not a database")
                            .hint("SHOW STORAGE without a name shows what its tables take here."));
    record(Map.of(source == null ? Scope.WAREHOUSE : Scope.of(source), items), true, cancellation);
    return items;
  }

  /** A source that is paused or does not answer is left out, and so keeps its last figures. */
  private Map<Scope, List<Item>> measureAll(Cancellation cancellation, Runnable checkIn) {
    Map<Scope, CompletableFuture<Optional<List<Item>>>> asked = new HashMap<>();
    for (Source source : engine.catalog().sources()) {
      Link link = sources.link(source.id());
      if (link != null && source.phase() == Source.Phase.ACTIVE && !link.status().isDown()) {
        asked.put(
            Scope.of(source),
            ask(source)
                .exceptionally(
                    failure -> {
                      LOG.debug("Source {} was not measured", source.name(), failure);
                      return Optional.empty();
                    }));
      }
    }
    Map<Scope, List<Item>> measured = new HashMap<>();
    asked.forEach(
        (scope, answer) ->
            cancellation.await(answer, checkIn).ifPresent(it -> measured.put(scope, it)));
    measured.put(Scope.WAREHOUSE, WarehouseSurvey.of(engine));
    return measured;
  }

  /** On a thread of its own, so that the statement can be cancelled. */
  private CompletableFuture<Optional<List<Item>>> ask(Source source) {
    Link link = sources.link(source.id());
    if (link == null) {
      return CompletableFuture.failedFuture(Sources.missing(source.name()));
    }
    return CompletableFuture.supplyAsync(
        () -> link.space().map(objects -> objects.stream().map(Assessor::itemOf).toList()),
        work -> Threads.named("storage").newThread(work).start());
  }

  private static Item itemOf(StoredObject it) {
    return new Item(it.kind() + " " + it.name(), it.kind(), it.name(), it.rows(), it.bytes(), 0);
  }

  private void record(Map<Scope, List<Item>> measured, boolean always, Cancellation cancellation) {
    if (engine.maintainer().isPaused()) {
      return;
    }
    cancellation.acquire(recording);
    try {
      List<Edit> edits = edits(measured, always);
      if (!edits.isEmpty()) {
        cancellation.await(engine.maintainer().submit(changes -> edits.forEach(changes::apply)));
      }
    } finally {
      recording.unlock();
    }
  }

  private List<Edit> edits(Map<Scope, List<Item>> measured, boolean always) {
    SizeClasses classes = SizeClasses.of(engine);
    Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    try (Reading reading = engine.maintainer().read()) {
      Entries entries = new Entries(reading.snapshot());
      List<Scope> scopes = new ArrayList<>(List.of(Scope.WAREHOUSE));
      engine.catalogOf(reading.snapshot()).sources().forEach(it -> scopes.add(Scope.of(it)));
      for (Scope scope : scopes) {
        entries.record(scope, measured.getOrDefault(scope, entries.itemsOf(scope)), classes, now);
      }
      entries.keepOnly(scopes.stream().map(Scope::id).collect(Collectors.toSet()));
      return always || entries.hasNews() ? entries.edits() : List.of();
    }
  }
}
