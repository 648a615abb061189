package io.serai.warehouse.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.storage.Contents;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change of the catalog on the timeline. Stored tables and maintained views follow the catalog:
 * those that it loses are dropped, and those that it gains are created.
 */
public final class CatalogUpdate implements Transaction {
  private final Engine engine;
  private final UnaryOperator<Catalog> change;
  private final Map<Long, NextPlan> plans;
  private @Nullable Checked checked;

  private record Checked(Catalog before, Catalog after, String fact) {}

  /** Takes a plan for each materialized view that the change adds or gives another query. */
  public CatalogUpdate(Engine engine, UnaryOperator<Catalog> change, Map<Long, NextPlan> plans) {
    this.engine = engine;
    this.change = change;
    this.plans = plans;
  }

  @Override
  public void check(Contents contents) {
    Catalog before = engine.catalogOf(contents);
    Catalog after = change.apply(before);
    checked = new Checked(before, after, engine.toFact(after));
  }

  /** The new catalog, once the update has been checked. */
  public Catalog result() {
    return requireNonNull(checked).after();
  }

  @Override
  public void apply(Changeset changes) {
    Checked update = requireNonNull(checked);
    for (Relation gone : Lists.reverse(missing(update.before(), update.after()))) {
      if (!(gone instanceof View view)) {
        changes.dropTable(gone.id());
      } else if (view.materialized()) {
        engine.viewPlans().drop(view.id(), changes);
      }
    }
    for (Relation added : missing(update.after(), update.before())) {
      if (!(added instanceof View)) {
        changes.createTable(added.id(), added.layout());
      }
    }
    for (View view : update.after().views()) {
      NextPlan next = plans.get(view.id());
      if (next != null) {
        engine.viewPlans().put(view.id(), next, changes);
      }
    }
    changes.putFact(Catalog.FACT, update.fact());
  }

  /** The relations of one catalog that another lacks, each after those it uses. */
  private static List<Relation> missing(Catalog catalog, Catalog other) {
    return catalog.upstream(catalog.relations()).stream()
        .filter(relation -> other.relation(relation.id()) == null)
        .toList();
  }
}
