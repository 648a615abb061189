package io.serai.warehouse.source;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Source;
import io.serai.catalog.Source.Phase;
import io.serai.core.error.Outcomes;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.source.Connector;
import io.serai.core.source.LoadAudit;
import io.serai.core.source.SourceHealth;
import io.serai.core.source.SourceTable;
import io.serai.core.source.StoredObject;
import io.serai.core.source.Upload;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.CatalogUpdate;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.KeepChange;
import io.serai.warehouse.keep.Remote;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.source.SourceStatus.State;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one source's connector in step with its phase in the catalog. Changes take turns, and each
 * is recorded before it touches the source, so that a restart can finish it.
 */
public final class Link {
  private final Engine engine;
  private final Books books;
  private final long id;
  private final SourceFacts facts;
  private final Progress progress;
  private final Remote remote;
  private final Runnable onGone;
  private final Requests requests = new Requests();
  private final Lock turn = new ReentrantLock();

  private volatile Source source;
  private volatile Connector connector;
  private volatile @Nullable Intake intake;

  /** Why the last attempt to detach failed. */
  private volatile @Nullable SourceHealth stuck;

  /** The stopped connector of such a time would pass for a source that is down. */
  private volatile boolean restarting;

  private boolean ended;

  Link(Engine engine, Books books, Source source, Connector connector, Runnable onGone) {
    this.engine = engine;
    this.books = books;
    this.id = source.id();
    this.facts = SourceFacts.of(id);
    this.progress = new Progress(facts.readLastCommit(engine));
    this.remote = new Remote(engine, id);
    this.source = source;
    this.connector = connector;
    this.onGone = onGone;
  }

  public Source source() {
    return source;
  }

  /** What a drop has left at the source for an administrator to remove. */
  Optional<Problem> leftover() {
    return connector.leftover();
  }

  /** Whether its type allows the modes that keep no copy. */
  boolean takesQuestions() {
    return connector.remote().isPresent();
  }

  /** As {@link Connector#space}. */
  public Optional<List<StoredObject>> space() {
    return connector.space();
  }

  public Remote remote() {
    return remote;
  }

  Progress progress() {
    return progress;
  }

  /** False while the source is being created or dropped. */
  boolean hasTables() {
    Phase phase = source.phase();
    return phase == Phase.ACTIVE || phase == Phase.PAUSED;
  }

  /** Waits for nothing. */
  public SourceStatus status() {
    boolean wasRestarting = restarting;
    Source now = source;
    SourceHealth failure = failure();
    SourceHealth health = connector.health();
    if (failure != null) {
      health =
          new SourceHealth(
              failure.state(), failure.since(), failure.problem(), health.retainedBytes());
    }
    State state =
        switch (now.phase()) {
          case ATTACHING -> State.CREATING;
          case ACTIVE ->
              wasRestarting || restarting ? State.STARTING : State.valueOf(health.state().name());
          case PAUSED -> State.PAUSED;
          case DETACHING -> State.DROPPING;
        };
    return progress.status(now, state, health);
  }

  /** How many of its rows wait in {@code repository.rejected_row}. */
  public long rejectedRows() {
    Catalog catalog = engine.catalog();
    Source now = catalog.source(id);
    return now == null ? 0 : books.rejected(catalog.tablesOf(now));
  }

  /** Installs what capture needs, makes the tables and starts to feed them. */
  void attach(Consumer<Problem> notices) {
    turn.lock();
    try {
      List<SourceTable> tables;
      try {
        changeCatalog(catalog -> catalog.withSource(source));
        tables = connector.attach(notices);
      } catch (RuntimeException failure) {
        forget();
        throw failure;
      }
      List<MirroredTable> mirrors =
          tables.stream()
              .map(t -> MirroredTable.of(engine.newId(), source, t, t.declaration() != null))
              .toList();
      try {
        changeCatalog(catalog -> inPhase(Phase.ACTIVE).apply(catalog).withRelations(mirrors));
      } catch (RuntimeException failure) {
        changeCatalog(inPhase(Phase.DETACHING));
        detach();
        throw failure;
      }
      launch();
    } finally {
      turn.unlock();
    }
  }

  /** Takes up a source that the catalog held when the warehouse opened. */
  void recover() {
    if (source.phase() == Phase.ATTACHING) {
      changeCatalog(inPhase(Phase.DETACHING));
    }
    launch();
  }

  /** Stops feeding. What the source had already queued is visible when this returns. */
  public void pause(Cancellation cancellation) {
    inTurn(
        cancellation,
        () -> {
          requireTables();
          if (source.phase() == Phase.ACTIVE) {
            changeCatalog(inPhase(Phase.PAUSED));
            connector.pause();
            closeIntake();
          }
        });
  }

  /** Goes on after a pause, or starts afresh after a failure. */
  public void resume(Cancellation cancellation) {
    inTurn(
        cancellation,
        () -> {
          requireTables();
          if (connector.health().state() == SourceHealth.State.FAILED || failure() != null) {
            restartAround(inPhase(Phase.ACTIVE));
          } else if (source.phase() == Phase.PAUSED) {
            changeCatalog(inPhase(Phase.ACTIVE));
            launch();
          }
        });
  }

  /** Changes nothing unless the new options reach the same source. */
  void setOptions(Map<String, String> changes, Cancellation cancellation) {
    inTurn(
        cancellation,
        () -> {
          Map<String, String> options = new LinkedHashMap<>(source.options());
          options.putAll(changes);
          Source changed = source.withOptions(options);
          if (SourceOptions.OWN.keySet().containsAll(changes.keySet())) {
            changeCatalog(catalog -> catalog.withSource(changed));
            return;
          }
          Connector candidate = Connectors.of(changed, engine);
          String position = facts.readPosition(engine);
          if (position != null) {
            candidate.verify(position);
          }
          restartAround(catalog -> KeepChange.applyTo(catalog, changed));
        });
  }

  void rename(String name, Cancellation cancellation) {
    inTurn(
        cancellation,
        () ->
            restartAround(
                catalog ->
                    ViewEvolution.follow(catalog, catalog.withSchemaRenamed(source.name(), name))
                        .catalog()));
  }

  /** Completes once all that the source has committed by now is visible. */
  CompletableFuture<Void> sync(Cancellation cancellation) {
    Instant askedAt = Instant.now();
    CompletableFuture<Void> asked = ask(cancellation, Connector::sync);
    CompletableFuture<Void> synced = asked.thenRun(() -> progress.caughtUpTo(askedAt));
    synced.exceptionally(
        cancelled -> {
          asked.cancel(false);
          return null;
        });
    return synced;
  }

  CompletableFuture<Void> reload(MirroredTable table, Cancellation cancellation) {
    return askOf(table, cancellation, running -> running.reload(table.id()));
  }

  /** As {@link Connector#load}. */
  public CompletableFuture<Void> load(
      MirroredTable table,
      Upload file,
      CompletableFuture<LoadAudit> outcome,
      Cancellation cancellation) {
    return askOf(table, cancellation, running -> running.load(table.id(), file, outcome));
  }

  CompletableFuture<Void> retry(MirroredTable table, Cancellation cancellation) {
    return askOf(table, cancellation, running -> running.retry(table.id()));
  }

  /**
   * Has a connector of its own check and complete a declared table.
   *
   * @return the table and then any children, with the options as they are to be stored
   */
  public List<SourceTable> declare(MirroredTable table) {
    return Connectors.of(source, engine).declare(SourceOptions.resolve(table)).stream()
        .map(it -> SourceOptions.asWritten(it, it.localId().equals(table.localId()) ? table : null))
        .toList();
  }

  /** Runs a change of the source's tables while nothing feeds them. */
  public void whileStopped(Cancellation cancellation, Runnable change) {
    inTurn(
        cancellation,
        () -> {
          requireTables();
          restartAfter(change);
        });
  }

  /**
   * Drops the tables, then removes what was installed. If that fails, the source gives up its name
   * and stays for {@link #retryDetach}; dropping it a second time gives up on the removal.
   *
   * @return why the removal failed, or null
   */
  @Nullable Problem drop(UnaryOperator<Catalog> withoutTables, Cancellation cancellation) {
    takeTurn(cancellation);
    try {
      boolean again = source.phase() == Phase.DETACHING;
      restartAround(catalog -> inPhase(Phase.DETACHING).apply(withoutTables.apply(catalog)));
      Problem problem = detach();
      if (problem != null && again) {
        forget();
      }
      return problem;
    } finally {
      turn.unlock();
    }
  }

  void retryDetach() {
    turn.lock();
    try {
      if (!ended && source.phase() == Phase.DETACHING) {
        detach();
      }
    } finally {
      turn.unlock();
    }
  }

  void close() {
    turn.lock();
    try {
      ended = true;
      connector.stop();
    } finally {
      turn.unlock();
    }
  }

  private @Nullable Problem detach() {
    try {
      connector.detach();
    } catch (RuntimeException failure) {
      Problem problem = SeraiException.from(failure).problem();
      SourceHealth earlier = stuck;
      Instant since = earlier == null ? Instant.now() : earlier.since();
      stuck = new SourceHealth(SourceHealth.State.FAILED, since, problem, null);
      String spareName = "dropped_" + id;
      if (engine.catalog().schema(spareName) == null) {
        changeCatalog(catalog -> catalog.withSource(source.withName(spareName)));
      }
      return problem;
    }
    forget();
    return null;
  }

  private void forget() {
    ended = true;
    onGone.run();
    engine.profiles().forget(id);
    CatalogUpdate update =
        engine.update(
            catalog -> catalog.source(id) == null ? catalog : catalog.withoutSchema(source.name()));
    Outcomes.await(engine.maintainer().submit(facts.removedWith(update)));
    engine.announceCatalog();
  }

  private void restartAround(UnaryOperator<Catalog> change) {
    restartAfter(() -> changeCatalog(change));
  }

  /** Makes a change while nothing feeds the tables. Then a new connector runs, even if it fails. */
  private void restartAfter(Runnable change) {
    requests.withdraw();
    remote.stopped();
    restarting = true;
    try {
      connector.stop();
      closeIntake();
      change.run();
    } finally {
      connector = Connectors.orBroken(source, engine);
      launch();
      restarting = false;
      requests.askAgain();
    }
  }

  private void launch() {
    try {
      if (source.phase() == Phase.ACTIVE) {
        closeIntake();
        Intake opened = new Intake(engine, source, progress, books);
        intake = opened;
        remote.start(connector, opened);
      } else if (source.phase() == Phase.PAUSED) {
        connector.pause();
      }
    } catch (RuntimeException failure) {
      connector.stop();
      connector = new BrokenConnector(failure);
    }
  }

  private void closeIntake() {
    Intake open = intake;
    if (open != null) {
      open.close();
      intake = null;
    }
  }

  /** What has gone wrong on the warehouse's side of the connector. */
  private @Nullable SourceHealth failure() {
    Intake open = intake;
    return open == null ? stuck : open.refusal();
  }

  private CompletableFuture<Void> askOf(
      MirroredTable table,
      Cancellation cancellation,
      Function<Connector, CompletableFuture<Void>> request) {
    return ask(
        cancellation,
        running -> {
          Relations.again(table, engine.catalog());
          return request.apply(running);
        });
  }

  private CompletableFuture<Void> ask(
      Cancellation cancellation, Function<Connector, CompletableFuture<Void>> request) {
    takeTurn(cancellation);
    try {
      return requests.ask(() -> request.apply(running()));
    } finally {
      turn.unlock();
    }
  }

  private Connector running() {
    requireTables();
    if (source.phase() == Phase.PAUSED
        || failure() != null
        || connector instanceof BrokenConnector) {
      throw status().explain(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "");
    }
    return connector;
  }

  private void requireTables() {
    if (!hasTables()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
          "source \"" + source.name() + "\" is being dropped");
    }
  }

  private UnaryOperator<Catalog> inPhase(Phase phase) {
    return catalog -> catalog.withSource(source.withPhase(phase));
  }

  private void changeCatalog(UnaryOperator<Catalog> change) {
    CatalogUpdate update = engine.update(change);
    update.prepare();
    source = requireNonNull(engine.commit(update).source(id));
  }

  private void inTurn(Cancellation cancellation, Runnable change) {
    takeTurn(cancellation);
    try {
      change.run();
    } finally {
      turn.unlock();
    }
  }

  private void takeTurn(Cancellation cancellation) {
    cancellation.acquire(turn);
    if (ended) {
      turn.unlock();
      throw Sources.missing(source.name());
    }
  }
}
