package io.serai.warehouse.source;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.Source;
import io.serai.core.error.Outcomes;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.SourceContext;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import io.serai.core.source.SourceTransaction;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.storage.StagedEdits;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Engine;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The way from one run of a connector onto the timeline. Once a transaction is refused, so are all
 * after it: otherwise the source's position would move past changes that never arrived.
 */
final class Intake implements SourceContext {
  private final Engine engine;
  private final long source;
  private final SourceFacts facts;
  private final Progress progress;

  /** By local id, with those of tables whose first transaction has not committed yet. */
  private final Map<String, Long> tableIds = new ConcurrentHashMap<>();

  private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
  private volatile @Nullable SourceHealth refusal;
  private volatile boolean closed;

  Intake(Engine engine, long source, Progress progress) {
    this.engine = engine;
    this.source = source;
    this.facts = SourceFacts.of(source);
    this.progress = progress;
    tables().forEach(mirror -> tableIds.put(mirror.table().localId(), mirror.id()));
  }

  @Override
  public @Nullable String position() {
    return facts.readPosition(engine);
  }

  @Override
  public List<Mirror> tables() {
    Catalog catalog = engine.catalog();
    Source current = catalog.source(source);
    if (current == null) {
      return List.of();
    }
    return catalog.tablesOf(current).stream()
        .map(table -> new Mirror(table.id(), table.table(), table.loaded()))
        .toList();
  }

  @Override
  public SourceTransaction begin() {
    return new StagedTransaction(this, engine.store().stage());
  }

  long tableId(SourceTable table) {
    return tableIds.computeIfAbsent(table.localId(), first -> engine.newId());
  }

  /** Takes the edits over, and queues them with the position and any change to the catalog. */
  synchronized CompletableFuture<Void> submit(
      StagedEdits edits, Summary summary, String position, Instant committedAt) {
    if (closed) {
      edits.close();
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error("the source has been stopped");
    }
    Queued queued = new Queued(edits, summary, position, committedAt);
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

  private final class Queued implements Transaction {
    private final StagedEdits edits;
    private final Summary summary;
    private final String position;
    private final Instant committedAt;
    private final @Nullable CatalogUpdate update;

    Queued(StagedEdits edits, Summary summary, String position, Instant committedAt) {
      this.edits = edits;
      this.summary = summary;
      this.position = position;
      this.committedAt = committedAt;
      this.update =
          summary.changesCatalog() ? engine.update(old -> summary.applyTo(old, source)) : null;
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
      if (update != null) {
        update.apply(changes);
      }
      if (summary.hasEdits()) {
        edits.replay(changes::apply);
        facts.writeLastCommit(changes, committedAt);
      }
      changes.putFact(facts.position(), position);
    }

    @Nullable Void finish(@Nullable Long timestamp, @Nullable Throwable failure) {
      edits.close();
      if (failure != null) {
        progress.refused(committedAt);
        throw SeraiException.from(failure);
      }
      // One that only moves the position says nothing of how much the source has yet to send.
      if (summary.hasEdits()) {
        progress.visible(committedAt, summary.rows());
      }
      if (update != null) {
        engine.announceCatalog();
      }
      return null;
    }
  }
}
