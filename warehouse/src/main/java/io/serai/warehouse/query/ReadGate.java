package io.serai.warehouse.query;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.RepositoryTable;
import io.serai.catalog.View;
import io.serai.catalog.vault.Vault;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.ViewStatus;
import io.serai.sql.syntax.QualifiedName;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.engine.SourceWatch;
import io.serai.warehouse.engine.ViewOptions;
import io.serai.warehouse.engine.ViewPlan;
import io.serai.warehouse.keep.Patience;
import io.serai.warehouse.keep.Unkept;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds one statement back until its snapshot has exact rows for everything that it reads. */
public final class ReadGate {
  private final Execution execution;
  private final OpenTransaction transaction;
  private final SourceWatch sources;
  private final long startedAt = System.nanoTime();
  private final Patience patience = new Patience();
  private boolean checkedStaleness;

  public ReadGate(Execution execution) {
    this.execution = execution;
    this.transaction = execution.transaction();
    this.sources = execution.engine().sourceWatch();
  }

  /** Waits until the materialized view of that name can be read. */
  public View admitView(QualifiedName name) {
    View view;
    do {
      view = Relations.materializedView(execution.binder().relation(name));
    } while (!admits(execution.catalog().upstream(List.of(view))));
    return view;
  }

  /**
   * Pins the snapshot if the relations can be read in it. Otherwise it waits a little, and moves
   * the transaction to a newer one, whose catalog may differ. It throws if waiting cannot help, or
   * has gone on for too long.
   *
   * @param relations with all that they use, each after those it uses
   */
  boolean admits(List<Relation> relations) {
    if (!checkedStaleness) {
      checkedStaleness = true;
      boolean hasWaited = awaitFreshness(relations);
      if (awaitTick(relations) || hasWaited) {
        transaction.refresh();
        return false;
      }
    }
    if (pausesForAny(relations)) {
      return false;
    }
    // The round that a pinned snapshot has waited for may have met a row error.
    if (settle(relations) && (!transaction.isPinned() || pausesForAny(relations))) {
      return false;
    }
    transaction.pin();
    sources.notices(execution.catalog(), relations).forEach(execution::notice);
    noteHiddenWrites(relations);
    noteStoppedVaults(relations);
    return true;
  }

  /** Waits as a read of the relations would, but pins no snapshot. */
  public void awaitRows(List<Relation> relations) {
    List<Relation> latest;
    do {
      latest = relations.stream().map(it -> Relations.again(it, execution.catalog())).toList();
    } while (pausesForAny(latest));
  }

  private boolean pausesForAny(List<Relation> relations) {
    for (Relation relation : relations) {
      String delay = delayOf(relation);
      if (delay != null) {
        pause(relation, delay);
        return true;
      }
    }
    return false;
  }

  private boolean awaitFreshness(List<Relation> relations) {
    boolean any = false;
    for (Relation relation : relations) {
      if (relation instanceof View view) {
        Duration limit = ViewOptions.maxStaleness(view);
        if (limit != null) {
          sources.awaitFresh(execution.catalog(), view, limit, execution.cancellation());
          any = true;
        }
      } else if (relation instanceof RepositoryTable table && !transaction.isPinned()) {
        any |= execution.engine().refresh(table, execution.cancellation());
      }
    }
    return any;
  }

  /** Brings the views that depend on the time up to this moment, if the snapshot can follow. */
  private boolean awaitTick(List<Relation> relations) {
    Engine engine = execution.engine();
    for (Relation relation : relations) {
      ViewPlan plan = relation instanceof View view ? engine.viewPlans().of(view) : null;
      if (plan != null && plan.readsClock() && !transaction.isPinned()) {
        execution.cancellation().await(engine.maintainer().tick());
        return true;
      }
    }
    return false;
  }

  /**
   * Waits for the views that have yet to hear from their sources about a change in the snapshot.
   *
   * @return whether there were any, so that the transaction now has another reading
   */
  private boolean settle(List<Relation> relations) {
    for (Relation relation : relations) {
      if (relation instanceof View view
          && isMaintained(view)
          && transaction.reading().view(view.id()).behind()) {
        transaction.moveTo(settled(maintainedAmong(relations), view));
        return true;
      }
    }
    return false;
  }

  private Set<Long> maintainedAmong(List<Relation> relations) {
    return relations.stream()
        .filter(it -> it instanceof View view && isMaintained(view))
        .map(Relation::id)
        .collect(Collectors.toSet());
  }

  private Reading settled(Set<Long> views, View behind) {
    Runnable check = () -> requireTime(behind, "is still waiting for an answer from its source");
    check.run();
    CompletableFuture<Reading> settled =
        execution
            .engine()
            .maintainer()
            .settle(transaction.reading(), views, !transaction.isPinned());
    try {
      return execution.cancellation().await(settled, check);
    } catch (RuntimeException failure) {
      if (!settled.cancel(false) && !settled.isCompletedExceptionally()) {
        settled.join().close();
      }
      throw failure;
    }
  }

  /** What the relation is still doing; null if it can be read. */
  private @Nullable String delayOf(Relation relation) {
    if (relation instanceof MirroredTable table) {
      return delayOfMirror(table);
    }
    return relation instanceof View view && isMaintained(view) ? delayOfView(view) : null;
  }

  private @Nullable String delayOfMirror(MirroredTable table) {
    if (table.unreadable() != null) {
      throw table.unreadable().toException();
    }
    if (table.loaded()) {
      return null;
    }
    sources.checkLoading(table);
    if (transaction.isPinned()) {
      throw SqlState.SERIALIZATION_FAILURE
          .error(called(table) + " was not yet loaded when this transaction began to read")
          .hint("Run SYNC, then run the transaction again.");
    }
    return "is still being loaded from its source";
  }

  private @Nullable String delayOfView(View view) {
    execution.engine().viewPlans().requirePlanned(view);
    ViewStatus status = transaction.reading().view(view.id());
    Problem problem = status.problem();
    String delay =
        switch (status.state()) {
          case CURRENT -> {
            if (problem != null && !status.behind()) {
              throw rowError(view, problem);
            }
            yield null;
          }
          case FILLING -> "is still being filled";
          case CATCHING_UP -> "is still catching up";
          case WAITING -> delayOfWaiting(view, status);
          case PAUSED -> throw stopped(view, "is paused");
          case SUSPENDED -> throw requireNonNull(problem).toException();
          case FAILED ->
              throw stopped(view, "has failed" + (problem == null ? "" : ": " + problem.message()));
        };
    // A snapshot that cannot move has the view's inputs, from which the feed computes it.
    return transaction.isPinned() ? null : delay;
  }

  private String delayOfWaiting(View view, ViewStatus status) {
    List<MirroredTable> unkept = Unkept.behind(view, execution.catalog());
    if (unkept.isEmpty()) {
      return "is still catching up";
    }
    Problem cause = status.problem();
    if (cause == null) {
      return "is still being filled from its source";
    }
    unkept.forEach(table -> sources.checkReachable(table, called(view) + " is waiting"));
    if (patience.lasting(view.id(), status) != null) {
      throw Patience.error(view, cause);
    }
    return "is waiting: " + cause.message();
  }

  private void pause(Relation relation, String delay) {
    requireTime(relation, delay);
    transaction.advance(Cancellation.POLL);
  }

  private void requireTime(Relation relation, String delay) {
    execution.cancellation().check();
    Duration limit = execution.settings().current().readWaitTimeout();
    if (!limit.isZero() && System.nanoTime() - startedAt > limit.toNanos()) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error(called(relation) + " " + delay)
          .hint("Try again later, or wait longer with SET read_wait_timeout.");
    }
  }

  private void noteHiddenWrites(List<Relation> relations) {
    for (Relation relation : relations) {
      if (relation instanceof View view
          && isMaintained(view)
          && transaction.hasChangedInputOf(view)) {
        execution.notice(called(view) + " shows this transaction's changes only once they commit");
      }
    }
  }

  private void noteStoppedVaults(List<Relation> relations) {
    for (Vault vault : execution.catalog().vaults().all()) {
      Problem failure = vault.failure();
      if (failure != null && relations.stream().anyMatch(it -> it.schema().equals(vault.name()))) {
        execution.warn(
            SqlState.WARNING, "vault \"" + vault.name() + "\" has stopped: " + failure.message());
      }
    }
  }

  private boolean isMaintained(View view) {
    return view.materialized() && !transaction.hasCreated(view);
  }

  private static SeraiException rowError(View view, Problem problem) {
    String detail = "A row that " + called(view) + " reads raises this error.";
    return problem
        .toException()
        .detail(problem.detail() == null ? detail : problem.detail() + "\n" + detail)
        .hint("Correct or delete that row, and the view recovers by itself.");
  }

  private static SeraiException stopped(View view, String state) {
    return SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
        .error(called(view) + " " + state)
        .hint("Resume it with the resume operation of its JMX bean.");
  }

  private static String called(Relation relation) {
    return relation.kind() + " \"" + relation.qualifiedName() + "\"";
  }
}
