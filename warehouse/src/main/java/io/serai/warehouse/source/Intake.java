package io.serai.warehouse.source;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.Outcomes;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.source.Rejection;
import io.serai.core.source.RowChecks;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.core.table.IndexKey;
import io.serai.core.table.Layout;
import io.serai.core.table.Seek;
import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.evolution.Evolution;
import io.serai.warehouse.evolution.Migration;
import io.serai.warehouse.keep.UnkeptEdits;
import io.serai.warehouse.usage.Usage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The way from one run of a connector onto the timeline. Once a transaction is refused, so are all
 * after it: otherwise the source's position would move past changes that never arrived.
 */
final class Intake implements SourceContext {
  private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

  private final Engine engine;
  private final Source source;
  private final SourceFacts facts;
  private final Progress progress;
  private final Books books;

  /** By local id, as the transactions that are queued will leave them. */
  private volatile Map<String, MirroredTable> described;

  private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
  private volatile @Nullable SourceHealth refusal;
  private volatile boolean closed;

  Intake(Engine engine, Source source, Progress progress, Books books) {
    this.books = books;
    this.engine = engine;
    this.source = source;
    this.facts = SourceFacts.of(source.id());
    this.progress = progress;
    this.described = Maps.uniqueIndex(mirrors(), MirroredTable::localId);
  }

  @Override
  public @Nullable String position() {
    return facts.readPosition(engine);
  }

  @Override
  public List<Mirror> tables() {
    return mirrors().stream()
        .map(table -> new Mirror(table.id(), SourceOptions.resolve(table), table.loaded()))
        .toList();
  }

  @Override
  public Map<String, String> notes() {
    return books.notes(source.id());
  }

  @Override
  public void scan(long table, BatchSink sink) {
    read(table, layout -> Selection.of(layout.columnIds()), sink);
  }

  @Override
  public void scan(long table, int place, Value value, BatchSink sink) {
    read(
        table,
        layout ->
            new Selection(
                layout.columnIds(),
                List.of(new Selection.Bound(layout.columnIds().get(place), value, value))),
        sink);
  }

  @Override
  public void lookup(long table, Batch keys, BatchSink sink) {
    seek(table, Layout::key, keys, sink);
  }

  @Override
  public void lookup(long table, List<Integer> places, Batch values, BatchSink sink) {
    seek(table, layout -> Lists.transform(places, layout.columnIds()::get), values, sink);
  }

  private void seek(
      long table, Function<Layout, List<Integer>> columns, Batch values, BatchSink sink) {
    read(
        table,
        layout -> {
          List<IndexKey> index = Lists.transform(columns.apply(layout), IndexKey::ascending);
          Seek seek = new Seek(index, values, null, () -> {});
          return new Selection(layout.columnIds(), List.of(), seek);
        },
        sink);
  }

  private void read(long table, Function<Layout, Selection> selection, BatchSink sink) {
    if (source.keep() != Keep.COPY) {
      throw new IllegalStateException("the source is not copied");
    }
    try (Reading reading = engine.maintainer().read()) {
      TableVersion rows = requireNonNull(reading.snapshot().table(table));
      rows.scan(selection.apply(rows.layout()), sink);
    }
  }

  @Override
  public void rejections(long table, Consumer<Rejection.Stored> sink) {
    books.rejections(table, sink);
  }

  @Override
  public RowChecks checks(SourceTable table) {
    return new CompiledChecks(MirroredTable.of(0, source, table, true), engine.catalog());
  }

  @Override
  public boolean keepsHistory() {
    Catalog catalog = engine.catalog();
    Source current = catalog.source(source.id());
    return current != null && !catalog.vaults().from(current.name()).isEmpty();
  }

  @Override
  public SourceTransaction begin() {
    Shapes shapes = new Shapes(source, described, engine::newId);
    UnkeptEdits unkept =
        source.keep() == Keep.COPY ? null : new UnkeptEdits(engine.maintainer()::wanted);
    return new StagedTransaction(this, engine.store().stage(), unkept, shapes, books, source.id());
  }

  /** Takes the edits over, and queues them with the position and any change to the catalog. */
  synchronized CompletableFuture<Void> submit(
      StagedTransaction edits,
      Shapes shapes,
      Summary summary,
      String position,
      Instant committedAt) {
    if (closed) {
      edits.discard();
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("the source has been stopped");
    }
    Migration migration = shapes.migration();
    Queued queued = new Queued(edits, migration, summary, position, committedAt);
    if (queued.update != null) {
      described = ImmutableMap.copyOf(Maps.transformValues(shapes.byLocalId(), summary::marked));
    }
    if (!migration.isEmpty() || (summary.hasReloads() && engine.viewPlans().holdsAny())) {
      queued.prepare();
    }
    if (summary.hasEdits()) {
      progress.queued(committedAt);
    }
    CompletableFuture<Void> visible = engine.maintainer().submit(queued).handle(queued::finish);
    if (visible.isCompletedExceptionally() && Thread.currentThread().isInterrupted()) {
      // It never got into the queue, so nothing would stop the next one from passing it.
      Outcomes.await(visible);
    }
    last = visible;
    return visible.copy();
  }

  /** The failure that has ended this run, if any. */
  @Nullable SourceHealth refusal() {
    return refusal;
  }

  /** Takes no more transactions, and waits for those that are queued, so the position is final. */
  synchronized void close() {
    closed = true;
    last.exceptionally(refused -> null).join();
  }

  private List<MirroredTable> mirrors() {
    Catalog catalog = engine.catalog();
    Source current = catalog.source(source.id());
    return current == null ? List.of() : catalog.tablesOf(current);
  }

  private final class Queued implements Transaction {
    private final StagedTransaction edits;
    private final Migration migration;
    private final Summary summary;
    private final String position;
    private final Instant committedAt;
    private final @Nullable CatalogUpdate update;

    Queued(
        StagedTransaction edits,
        Migration migration,
        Summary summary,
        String position,
        Instant committedAt) {
      this.edits = edits;
      this.migration = migration;
      this.summary = summary;
      this.position = position;
      this.committedAt = committedAt;
      boolean changesCatalog = !migration.isEmpty() || summary.hasReloads();
      this.update = changesCatalog ? new CatalogUpdate(engine, this::applyTo, Map.of()) : null;
    }

    /** Plans here, on the source's own thread, once its earlier transactions are visible. */
    void prepare() {
      last.exceptionally(refused -> null).join();
      try {
        requireNonNull(update).prepare();
      } catch (RuntimeException failure) {
        LOG.debug("A schema change is left for the commit thread to refuse", failure);
      }
    }

    private Draft applyTo(Draft draft) {
      Draft migrated = migration.applyTo(draft, new Evolution(engine::newId, committedAt));
      List<MirroredTable> tables = migrated.catalog().tablesOf(source);
      return migrated.with(it -> it.withRelations(Lists.transform(tables, summary::marked)));
    }

    @Override
    public boolean standsAlone() {
      return update != null;
    }

    @Override
    public long bytes() {
      return edits.bytes();
    }

    @Override
    public void check(Contents before) {
      SourceHealth earlier = refusal;
      if (earlier != null) {
        throw requireNonNull(earlier.problem()).toException();
      }
      try {
        summary.check(before);
        if (update != null) {
          update.check(before);
        }
      } catch (RuntimeException failure) {
        Problem problem = SeraiException.from(failure).problem();
        refusal = new SourceHealth(SourceHealth.State.FAILED, Instant.now(), problem, null);
        throw failure;
      }
    }

    @Override
    public void apply(Changeset changes) {
      migration.writeAround(changes, () -> edits.writeTo(changes, engine.profiles()));
      if (update != null) {
        update.apply(changes);
      }
      if (summary.hasEdits()) {
        facts.writeLastCommit(changes, committedAt);
      }
      changes.putFact(facts.position(), position);
    }

    @Nullable Void finish(@Nullable Long timestamp, @Nullable Throwable failure) {
      edits.discard();
      if (failure != null) {
        progress.refused(committedAt);
        throw SeraiException.from(failure);
      }
      // One that only moves the position says nothing of how much the source has yet to send.
      if (summary.hasEdits()) {
        progress.visible(committedAt, summary.rows());
        summary.report(source.id(), Usage.of(engine).loads());
      }
      if (update != null) {
        engine.announceCatalog();
      }
      return null;
    }
  }
}
