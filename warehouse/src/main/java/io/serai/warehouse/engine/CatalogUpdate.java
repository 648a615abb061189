package io.serai.warehouse.engine;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.Sink;
import io.serai.catalog.SinkLedger;
import io.serai.catalog.View;
import io.serai.maintenance.Reading;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import io.serai.warehouse.keep.KeepChange;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change of the catalog on the timeline. Stored tables and maintained views follow the catalog:
 * those that it loses are dropped, those that it gains are created, and a view whose revision has
 * moved is planned again.
 */
public final class CatalogUpdate implements Transaction {
  private final Engine engine;
  private final UnaryOperator<Draft> change;
  private final Map<Long, NextPlan> plans;
  private @Nullable Planned planned;
  private @Nullable Checked checked;

  private record Planned(
      Catalog before, Draft after, ViewTransition views, Consumer<Changeset> description) {}

  private record Checked(LastRows lastRows, String fact, Consumer<Changeset> description) {}

  /** Takes any plans that have been made already for the views that the change defines. */
  public CatalogUpdate(Engine engine, UnaryOperator<Draft> change, Map<Long, NextPlan> plans) {
    this.engine = engine;
    this.change = change;
    this.plans = plans;
  }

  /**
   * Does the planning on the caller's thread, so that it holds up no commit. It is done again only
   * if another change of the catalog comes first.
   */
  public void prepare() {
    Planned update;
    try (Reading reading = engine.maintainer().read()) {
      update = plan(reading.snapshot());
    }
    LastRows.awaitFills(update.before(), update.after().catalog(), engine.maintainer());
  }

  @Override
  public void check(Contents contents) {
    Planned update = plan(contents);
    try (Reading last = engine.maintainer().read()) {
      LastRows lastRows = LastRows.of(update.before(), update.after().catalog(), last);
      Catalog result = lastRows.catalog();
      Consumer<Changeset> description =
          result.equals(update.after().catalog())
              ? update.description()
              : engine.follower().prepare(contents, result);
      checked = new Checked(lastRows, engine.toFact(result), description);
    }
  }

  /** The new catalog, once the update has been checked. */
  public Catalog result() {
    return requireNonNull(checked).lastRows().catalog();
  }

  @Override
  public boolean standsAlone() {
    return true;
  }

  /** Comes after any edits that reshape the tables, which may have made or dropped some already. */
  @Override
  public void apply(Changeset changes) {
    Planned update = requireNonNull(planned);
    Checked outcome = requireNonNull(checked);
    update.after().reshapes().forEach(reshape -> reshape.accept(changes));
    outcome.lastRows().copies().forEach(changes::apply);
    update.views().stopLeaving(changes);
    for (Relation gone : missingTables(update.before(), result())) {
      if (changes.table(gone.id()) != null) {
        changes.dropTable(gone.id());
      }
    }
    for (Relation added : missingTables(result(), update.before())) {
      if (changes.table(added.id()) == null) {
        changes.createTable(added.id(), added.layout());
      }
    }
    for (Sink sink : update.before().sinks().all()) {
      if (result().sinks().withId(sink.id()) == null) {
        forget(SinkLedger.empty(sink.id()), changes);
      }
    }
    KeepChange.follow(update.before(), result(), changes);
    update.views().startArriving(changes);
    update.after().writes().forEach(write -> write.accept(changes));
    Housekeeping.follow(update.before(), result(), changes);
    outcome.description().accept(changes);
    changes.putFact(Catalog.FACT, outcome.fact());
  }

  private Planned plan(Contents contents) {
    Catalog before = engine.catalogOf(contents);
    if (planned == null || !planned.before().equals(before)) {
      Draft after =
          change
              .apply(Draft.of(before))
              .with(it -> it.withAnnotations(it.annotations().following(before, it)));
      ViewTransition views =
          ViewTransition.of(before, after.catalog(), plans, engine.viewPlans(), contents);
      planned =
          new Planned(before, after, views, engine.follower().prepare(contents, after.catalog()));
    }
    return planned;
  }

  private static void forget(SinkLedger ledger, Changeset changes) {
    ledger.tables().stream().filter(id -> changes.table(id) != null).forEach(changes::dropTable);
    changes.removeFact(ledger.fact());
  }

  private static List<Relation> missingTables(Catalog catalog, Catalog other) {
    return catalog.relations().stream()
        .filter(relation -> !(relation instanceof View) && other.relation(relation.id()) == null)
        .toList();
  }
}
