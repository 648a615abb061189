package io.serai.warehouse.transaction;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.ArchivedTable;
import io.serai.catalog.Catalog;
import io.serai.catalog.LocalTable;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.TableChange;
import io.serai.catalog.VaultTable;
import io.serai.catalog.View;
import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.core.remote.TableProfile;
import io.serai.core.table.Selection;
import io.serai.core.value.Value;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.storage.StagedEdits;
import io.serai.storage.TableVersion;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Draft;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.NextPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One session's transaction: a snapshot, with the session's own definitions and rows laid over it.
 * No row is locked. Of two transactions that change one, the first to commit wins.
 */
public final class OpenTransaction implements AutoCloseable {
  private final Engine engine;
  private final Writers writers;
  private final Supplier<Duration> lockTimeout;
  private final Instant startedAt = Instant.now();
  private final OwnDefinitions definitions;
  private final Map<Long, NextPlan> newViews = new HashMap<>();
  private final OwnTables tables;
  private @Nullable Reading reading;
  private @Nullable Catalog catalog;
  private boolean pinned;
  private boolean hasLocks;

  /** The catalog that a rehearsal starts from; null in a transaction that can commit. */
  private @Nullable Catalog rehearsedOn;

  OpenTransaction(Engine engine, Writers writers, Supplier<Duration> lockTimeout) {
    this.engine = engine;
    this.writers = writers;
    this.lockTimeout = lockTimeout;
    this.definitions = new OwnDefinitions(engine::newId);
    this.tables =
        new OwnTables(
            engine,
            () -> {
              pin();
              return reading().snapshot();
            });
  }

  /** A transaction that goes on from this one's catalog, only to show what would become of it. */
  OpenTransaction rehearsal() {
    OpenTransaction rehearsal = new OpenTransaction(engine, writers, lockTimeout);
    rehearsal.rehearsedOn = catalog();
    return rehearsal;
  }

  /** A rehearsal reads no row, locks no table and never commits. */
  public boolean isRehearsal() {
    return rehearsedOn != null;
  }

  /** What its definitions would commit. */
  Draft draft() {
    return definitions.over(committedCatalog());
  }

  public Instant startedAt() {
    return startedAt;
  }

  public Counters counters() {
    return writers.counters;
  }

  /** The snapshot, which is taken when it is first needed. */
  public Reading reading() {
    if (reading == null) {
      reading = engine.maintainer().read();
    }
    return reading;
  }

  /** The snapshot's catalog with this transaction's definitions. */
  public Catalog catalog() {
    if (catalog == null) {
      catalog = definitions.previewOver(committedCatalog());
    }
    return catalog;
  }

  /** Keeps the snapshot for good, since rows are about to be read from it. */
  public void pin() {
    reading();
    pinned = true;
  }

  /** Lets go of a snapshot from which no rows were read after all. */
  public void unpin() {
    pinned = false;
    release();
    newViews.values().forEach(NextPlan::close);
  }

  public boolean isPinned() {
    return pinned;
  }

  /** Lets the next use take a newer snapshot, unless this one is pinned. */
  public void refresh() {
    if (!pinned) {
      release();
    }
  }

  /** Waits up to a limit for a newer snapshot, and moves to it. It must not be pinned. */
  public void advance(Duration limit) {
    moveTo(engine.maintainer().readAfter(reading().timestamp(), limit));
  }

  /** Takes over a snapshot in place of its own. If that is pinned, they must have one timestamp. */
  public void moveTo(Reading next) {
    release();
    reading = next;
  }

  /**
   * Changes this transaction's catalog, once views have followed its changes to tables so far.
   *
   * @param change is run again at the commit, on the catalog of that moment, and may refuse then
   */
  public void define(UnaryOperator<Catalog> change) {
    defineDraft(draft -> draft.with(change));
  }

  /** As {@link #define}, for a change that writes rows of its own. */
  public void defineDraft(UnaryOperator<Draft> change) {
    redefine(() -> definitions.add(change));
  }

  /**
   * As {@link #define}, for a new schema, a type or a dropped index, before which no view needs to
   * follow.
   */
  public void defineAside(UnaryOperator<Catalog> change) {
    redefine(() -> definitions.addAside(change));
  }

  /** As {@link #define}, for a change to the indexes of a relation. */
  public void defineIndex(Relation indexed, UnaryOperator<Catalog> change) {
    if (indexed instanceof View) {
      define(change);
    } else {
      defineAside(change);
    }
  }

  /**
   * Makes, alters or drops local or declared tables, whose rows keep their values.
   *
   * @param fill by number, what the existing rows hold in the first table's new columns
   */
  public void change(List<TableChange> changes, Map<Integer, Value> fill) {
    if (!changes.isEmpty()) {
      redefine(() -> definitions.addChanges(changes));
    }
    if (isRehearsal()) {
      return;
    }
    for (TableChange change : changes) {
      tables.follow(change, change.table() == changes.get(0).table() ? fill : Map.of());
    }
  }

  /** Room for the rows of a {@link #rewrite}, which lasts as long as the transaction. */
  public StagedEdits stage() {
    return tables.stage();
  }

  /** Alters a locked table, and gives it other rows. */
  public void rewrite(TableChange change, StagedEdits rows, long rowCount) {
    tables.of(LocalTable.like(requireNonNull(change.before()))).replace(change, rows, rowCount);
    redefine(() -> definitions.addChanges(List.of(change)));
  }

  /**
   * Keeps other commits from a table until this transaction ends, and shows it all the rows that
   * they have committed.
   *
   * @return whether the catalog may have changed, since the whole snapshot was free to move
   */
  public boolean lock(LocalTable table, Cancellation cancellation) {
    OwnTable own = tables.find(table.id());
    if (isRehearsal() || (own != null && !own.isShared())) {
      return false;
    }
    hasLocks = true;
    writers.locks.hold(this, table.id(), writers.patience(cancellation, lockTimeout));
    if (pinned) {
      tables.catchUp(table);
      return false;
    }
    release();
    if (catalog().relation(table.id()) instanceof LocalTable now) {
      tables.of(now).lockedAt(null);
    }
    return true;
  }

  /** Gives the plan of a materialized view that this transaction has defined. */
  public void maintain(View view, NextPlan plan) {
    NextPlan earlier = newViews.put(view.id(), plan);
    if (earlier != null) {
      earlier.close();
    }
  }

  public boolean hasDefinitions() {
    return !definitions.isEmpty();
  }

  /** Whether this transaction has defined the materialized view, or changed what it means. */
  public boolean hasCreated(View view) {
    return hasDefinitions()
        && view.materialized()
        && (newViews.containsKey(view.id())
            || !(committedCatalog().relation(view.id()) instanceof View stored)
            || stored.revision() != view.revision()
            || stored.isMaintained() != view.isMaintained());
  }

  /** Whether the snapshot holds a materialized view's rows, and they are current. */
  public boolean hasRowsOf(View view) {
    ViewStatus status = reading().view(view.id());
    return !hasCreated(view) && status.state() == ViewStatus.State.CURRENT && !status.behind();
  }

  /** How many rows the snapshot holds for a relation, or else its source's estimate, or -1. */
  public long storedRows(Relation relation) {
    if (relation instanceof MirroredTable mirror && catalog().keepOf(mirror.id()) != Keep.COPY) {
      TableProfile profile = engine.profiles().of(mirror);
      return profile == null ? -1 : profile.rows();
    }
    TableVersion table = reading().snapshot().table(relation.id());
    return table == null ? 0 : table.rowCount();
  }

  /**
   * This transaction's changes to a table, to add to. It must be asked for before the rows to
   * change are read, since a table that the transaction has reshaped is locked here.
   */
  public TableWrites writesTo(LocalTable table, Cancellation cancellation) {
    pin();
    OwnTable own = tables.of(table);
    if (own.needsLock()) {
      lock(table, cancellation);
    }
    return own.writes();
  }

  /** Whether the snapshot may not show a table as this transaction sees it. */
  public boolean hasTouched(Relation table) {
    return tables.find(table.id()) != null;
  }

  public boolean hasWrites() {
    return !tables.all().isEmpty() && tables.all().stream().anyMatch(OwnTable::hasOtherRows);
  }

  /** Whether it sees anything else than what a view's stored rows were made from. */
  public boolean hasChangedInputOf(View view) {
    return (hasDefinitions() || !tables.all().isEmpty())
        && catalog().upstream(List.of(view)).stream().anyMatch(this::hasChanged);
  }

  /**
   * Refuses to go on if what the changes so far take on the heap, and so many bytes more, are past
   * the limit.
   */
  public void requireRoom(long moreBytes) {
    TransactionSize.requireRoom(tables.bytes() + moreBytes);
  }

  /** Sends the rows of a table or a stored view as this transaction sees them. */
  public void scan(long relation, Selection selection, BatchSink sink) {
    OwnTable own = tables.find(relation);
    if (own != null) {
      own.rows().scan(selection, sink);
    } else if (reading().snapshot().table(relation) != null) {
      requireStoredShape(relation);
      reading().feed().read(relation, selection, sink);
    } else if (catalog().relation(relation) instanceof ArchivedTable table) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
          "table \"" + table.qualifiedName() + "\" gets its rows when this transaction commits");
    }
  }

  /** How many of a table's rows have each of some keys, which are compared as SQL does. */
  public long[] count(LocalTable table, List<Integer> columnIds, Batch keys, Runnable checkIn) {
    return tables.of(table).rows().count(columnIds, keys, checkIn);
  }

  /** Makes the commit fail if another takes the last row of a key away, or else adds one. */
  public void claim(LocalTable table, List<Integer> columnIds, Batch keys, boolean present) {
    tables.of(table).claim(columnIds, keys, present);
  }

  /** Fails now, and not only at the commit, if another has changed a row that this one changed. */
  public void checkConflicts(LocalTable table) {
    tables.checkRemovals(table);
  }

  public boolean changesAnything() {
    return hasDefinitions() || hasWrites();
  }

  /** Returns once the changes are durable and visible. */
  void commit(Cancellation cancellation) {
    hasLocks = true;
    writers.locks.share(this, tables.shared(), writers.patience(cancellation, lockTimeout));
    CatalogUpdate update = null;
    if (hasDefinitions()) {
      update = new CatalogUpdate(engine, draft -> definitions.over(draft.catalog()), newViews);
      update.prepare();
    }
    cancellation.acquire(writers.commits.readLock());
    try {
      new LocalCommit(engine, update, definitions.migration(), tables, writers.counters)
          .run(cancellation);
    } finally {
      writers.commits.readLock().unlock();
    }
    if (update != null) {
      engine.announceCatalog();
    }
  }

  @Override
  public void close() {
    if (hasLocks) {
      writers.locks.release(this);
    }
    unpin();
    tables.close();
  }

  /** A vault follows this transaction's changes to tables in its catalog first. */
  private void requireStoredShape(long relation) {
    if (hasDefinitions()
        && catalog().relation(relation) instanceof VaultTable table
        && committedCatalog().relation(relation) instanceof VaultTable stored
        && !table.layout().equals(stored.layout())) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
          "table \""
              + table.qualifiedName()
              + "\" gets its new shape when this transaction commits");
    }
  }

  private boolean hasChanged(Relation input) {
    OwnTable own = tables.find(input.id());
    return own != null ? own.differsFromSnapshot() : input instanceof View view && hasCreated(view);
  }

  private Catalog committedCatalog() {
    return rehearsedOn != null ? rehearsedOn : engine.catalogOf(reading().snapshot());
  }

  private void redefine(Runnable change) {
    catalog();
    change.run();
    catalog = null;
  }

  private void release() {
    if (reading != null) {
      reading.close();
      reading = null;
      catalog = null;
    }
  }
}
