package io.serai.warehouse.engine;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.serai.catalog.Catalog;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.repository.Repository;
import io.serai.core.error.Outcomes;
import io.serai.core.thread.Threads;
import io.serai.maintenance.Maintainer;
import io.serai.maintenance.Reading;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.state.StateStore;
import io.serai.storage.Contents;
import io.serai.storage.FolderStore;
import io.serai.warehouse.keep.Profiles;
import io.serai.warehouse.setting.TempFileLimit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What all sessions share: the store, the timeline and the catalog. Any thread may use it. */
public final class Engine implements AutoCloseable {
  private final FolderStore store;
  private final Maintainer maintainer;
  private final Profiles profiles = new Profiles();
  private final ViewPlans viewPlans;
  private final ViewShapes viewShapes = new ViewShapes();
  private final AtomicLong nextId = new AtomicLong();
  private final List<Runnable> scrubbers = new CopyOnWriteArrayList<>();
  private final Map<Long, Consumer<Cancellation>> refreshers = new ConcurrentHashMap<>();
  private final List<Runnable> catalogListeners = new CopyOnWriteArrayList<>();

  /** By the identity of the stored text, so that each version is parsed at most once. */
  private final Cache<String, Catalog> catalogs =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();

  private final LongAdder queriesPlanned = new LongAdder();

  /** Spares nearly every statement a search of {@link #catalogs}. */
  private volatile Map.@Nullable Entry<String, Catalog> lastRead;

  private volatile CatalogFollower follower = CatalogFollower.NONE;
  private volatile SourceWatch sourceWatch = SourceWatch.NONE;

  private Engine(FolderStore store, Spread spread) {
    this.store = store;
    this.viewPlans = new ViewPlans(profiles, spread);
    this.maintainer =
        new Maintainer(store, StateStore.shared().limitedTo(() -> TempFileLimit.of(store)), spread);
  }

  /**
   * Takes a store over, adds the repository tables that it lacks, and starts to fill its
   * materialized views.
   */
  public static Engine open(FolderStore store, Spread spread, List<RepositoryTable> tables) {
    Engine engine = new Engine(store, spread);
    try {
      // Views are planned here, and the caller's stack may be too small for the deepest.
      Executor deep = work -> Threads.named("recovery").newThread(work).start();
      Outcomes.await(CompletableFuture.runAsync(() -> engine.recover(tables), deep));
      return engine;
    } catch (RuntimeException failure) {
      engine.close();
      throw failure;
    }
  }

  private void recover(List<RepositoryTable> tables) {
    try (Reading reading = maintainer.read()) {
      if (reading.snapshot().fact(Catalog.FACT) == null) {
        Catalog empty = Catalog.empty(UUID.randomUUID().toString());
        Outcomes.await(maintainer.submit(changes -> changes.putFact(Catalog.FACT, toFact(empty))));
      } else {
        Catalog stored = catalogOf(reading.snapshot());
        profiles.recover(stored, reading.snapshot());
        ViewTransition views =
            ViewTransition.of(stored, stored, Map.of(), viewPlans, reading.snapshot());
        Outcomes.await(maintainer.submit(views::startArriving));
      }
    }
    if (!Repository.isInstalledIn(catalog(), tables)) {
      changeCatalog(catalog -> Repository.installedIn(catalog, tables));
    }
    Outcomes.await(maintainer.submit(Housekeeping::install));
    nextId.set(catalog().nextId());
  }

  public Path folder() {
    return store.path();
  }

  public FolderStore store() {
    return store;
  }

  public Maintainer maintainer() {
    return maintainer;
  }

  public Profiles profiles() {
    return profiles;
  }

  public ViewPlans viewPlans() {
    return viewPlans;
  }

  public ViewShapes viewShapes() {
    return viewShapes;
  }

  /** How often the query of a statement has been planned, because no kept plan would do. */
  public LongAdder queriesPlanned() {
    return queriesPlanned;
  }

  /** The latest visible catalog. */
  public Catalog catalog() {
    try (Reading reading = maintainer.read()) {
      return catalogOf(reading.snapshot());
    }
  }

  /** The catalog that goes with some tables. It is the same object until a definition changes. */
  @SuppressWarnings("ReferenceEquality")
  public Catalog catalogOf(Contents contents) {
    String json = requireNonNull(contents.fact(Catalog.FACT));
    Map.Entry<String, Catalog> known = lastRead;
    if (known == null || known.getKey() != json) {
      known = Map.entry(json, catalogs.get(json, Catalog::fromJson));
      lastRead = known;
    }
    return known.getValue();
  }

  /** An id for a relation or a source, which no other transaction will take, even an open one. */
  public long newId() {
    return nextId.getAndIncrement();
  }

  /**
   * Changes the catalog in a transaction of its own, and waits until that is visible.
   *
   * @param change runs on the commit thread with the catalog of that moment, and may refuse
   */
  public Catalog changeCatalog(UnaryOperator<Catalog> change) {
    return commit(update(change));
  }

  /**
   * The same for an update that its caller may have {@linkplain CatalogUpdate#prepare prepared}.
   */
  public Catalog commit(CatalogUpdate update) {
    Outcomes.await(maintainer.submit(update));
    announceCatalog();
    return update.result();
  }

  /** The same change as a step of a larger transaction. Call {@link #announceCatalog} after it. */
  public CatalogUpdate update(UnaryOperator<Catalog> change) {
    return new CatalogUpdate(this, draft -> draft.with(change), Map.of());
  }

  public void onCatalogChange(Runnable listener) {
    catalogListeners.add(listener);
  }

  /** Tells the listeners that a change of the catalog has become visible. */
  public void announceCatalog() {
    catalogListeners.forEach(Runnable::run);
  }

  public void follow(CatalogFollower only) {
    follower = only;
  }

  CatalogFollower follower() {
    return follower;
  }

  public SourceWatch sourceWatch() {
    return sourceWatch;
  }

  public void watchSources(SourceWatch watch) {
    sourceWatch = watch;
  }

  /** Leaves something of one feature for those that start after it. */
  public <T> void share(Class<T> type, T part) {
    shared.put(type, part);
  }

  public <T> T shared(Class<T> type) {
    return type.cast(requireNonNull(shared.get(type)));
  }

  public boolean shares(Class<?> type) {
    return shared.containsKey(type);
  }

  /** Returns once no file holds what has been purged, or is no longer to be kept. */
  public void scrub() {
    scrubbers.forEach(Runnable::run);
    store.scrub();
  }

  /** For a feature that has values of tables in files of its own. */
  public void onScrub(Runnable scrubber) {
    scrubbers.add(scrubber);
  }

  /** For a repository table that is costly to keep current, and so is filled when it is read. */
  public void beforeRead(RepositoryTable table, Consumer<Cancellation> refresh) {
    refreshers.put(table.id(), refresh);
  }

  /** Brings such a table up to date, and tells whether it did. Reads must go on during a pause. */
  public boolean refresh(RepositoryTable table, Cancellation cancellation) {
    Consumer<Cancellation> refresh = maintainer.isPaused() ? null : refreshers.get(table.id());
    if (refresh != null) {
      refresh.accept(cancellation);
    }
    return refresh != null;
  }

  String toFact(Catalog catalog) {
    String json = catalog.toJson();
    catalogs.put(json, catalog);
    return json;
  }

  /** Commits what is queued, and frees the folder. */
  @Override
  public void close() {
    try {
      maintainer.close();
    } finally {
      store.close();
    }
  }
}
