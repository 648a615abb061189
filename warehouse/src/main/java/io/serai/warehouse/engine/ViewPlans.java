package io.serai.warehouse.engine;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.maintenance.dataflow.Spread;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.sql.bind.Binder;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Planner;
import io.serai.sql.planner.StarPlans;
import io.serai.sql.planner.share.Families;
import io.serai.storage.Contents;
import io.serai.warehouse.keep.Footing;
import io.serai.warehouse.keep.Profiles;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The plans that the materialized views run on. They are derived from the views' stored text. */
public final class ViewPlans {
  private final Map<Long, ViewPlan> running = new ConcurrentHashMap<>();
  private final Map<Long, Problem> unplannable = new ConcurrentHashMap<>();

  private final Set<Long> held = ConcurrentHashMap.newKeySet();
  private final Profiles profiles;
  private final Spread spread;

  ViewPlans(Profiles profiles, Spread spread) {
    this.spread = spread;
    this.profiles = profiles;
  }

  /** A planner that takes its statistics from the given tables, or else from their sources. */
  public Planner planner(Catalog catalog, Contents contents) {
    return new Planner(id -> profiles.statistics(id, catalog, contents));
  }

  /** Plans the view's stored text, so that it runs now as it will after a restart. */
  public ViewPlan plan(View view, Catalog catalog, Contents contents) {
    return plan(view, Footing.of(view, catalog), catalog, contents);
  }

  /** The same for other modes than the catalog's. */
  public ViewPlan plan(View view, Footing footing, Catalog catalog, Contents contents) {
    return plan(view, footing, catalog, contents, Map.of());
  }

  /** The same beside plans that are about to run. */
  ViewPlan plan(
      View view,
      Footing footing,
      Catalog catalog,
      Contents contents,
      Map<Long, NextPlan> arriving) {
    Map<Long, ViewPlan> others = new HashMap<>(running);
    arriving.forEach((id, next) -> others.put(id, next.plan()));
    others.keySet().removeIf(id -> id == view.id() || catalog.relation(id) == null);
    Plan plan =
        view.isStartable()
            ? planStartable(view, footing, catalog, contents)
            : planView(view, footing, catalog, contents, families(others.values()));
    return new ViewPlan(
        plan,
        view.revision(),
        footing,
        catalog.upstream(List.of(view)),
        profiles.sizes(ViewPlan.inputsOf(plan), catalog, contents));
  }

  private Plan planStartable(View view, Footing footing, Catalog catalog, Contents contents) {
    for (long id : view.uses()) {
      if (catalog.relation(id) instanceof View || footing.keepOf(id) != Keep.COPY) {
        throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE.error(
            "a Startable can read only tables that are stored in the warehouse");
      }
    }
    Relation fact = StarLayout.factOf(view, catalog);
    if (fact == null) {
      throw SqlState.UNDEFINED_TABLE.error("its fact table has been dropped");
    }
    return StarPlans.of(
        planner(catalog, contents), Binder.definition(catalog, view), fact, StarLayout.of(view));
  }

  private Plan planView(
      View view, Footing footing, Catalog catalog, Contents contents, Families others) {
    Keeping keeping =
        new Keeping(
            view.id(),
            footing::keepOf,
            id ->
                catalog.relation(id) instanceof MirroredTable table
                    ? profiles.indexes(table)
                    : List.of(),
            footing.promises());
    Plan plan =
        planner(catalog, contents)
            .spreadOver(spread.members())
            .planView(Binder.definition(catalog, view, footing::unfolds), keeping, others);
    if (!Collections.disjoint(PlanNodes.relations(plan.root()), footing.unkept().keySet())) {
      throw new IllegalStateException("the plan scans a table whose rows are not stored");
    }
    return plan;
  }

  /** The joins that the running views share, or might. */
  public Families families() {
    return families(running.values());
  }

  private static Families families(Collection<ViewPlan> plans) {
    return new Families(plans.stream().flatMap(plan -> plan.plan().joins().stream()));
  }

  /** Null unless the view is being maintained. */
  public @Nullable ViewPlan of(View view) {
    return running.get(view.id());
  }

  /** Why the view is suspended, or could not be planned; null if neither holds. */
  public @Nullable Problem problemOf(View view) {
    return view.suspension() != null ? view.suspension() : unplannable.get(view.id());
  }

  /** Whether the view keeps its last rows, and has no plan, until a table has been loaded. */
  public boolean isHeld(View view) {
    return held.contains(view.id());
  }

  public boolean holdsAny() {
    return !held.isEmpty();
  }

  public void requirePlanned(View view) {
    Problem problem = problemOf(view);
    if (problem != null) {
      throw problem.toException();
    }
  }

  public void requirePlanned(List<Relation> relations) {
    relations.stream().filter(View.class::isInstance).forEach(it -> requirePlanned((View) it));
  }

  /** Takes note that planning a view again has given the same operators. */
  public void confirm(long id, ViewPlan old, ViewPlan again) {
    running.replace(id, old, again);
  }

  /** Puts a view on another plan for the same query, unless it was replaced or paused meanwhile. */
  public Transaction swap(long id, ViewPlan old, NextPlan next) {
    return changes -> {
      if (old.equals(running.get(id)) && !changes.isPaused(id)) {
        put(id, next, changes);
      }
    };
  }

  void put(long id, NextPlan next, Changeset changes) {
    PlanNode root = next.plan().plan().root();
    unplannable.remove(id);
    held.remove(id);
    running.put(id, next.plan());
    changes.keep(id, next.plan().plan().kept());
    if (changes.table(id) == null) {
      changes.addView(id, root);
    } else {
      changes.replaceView(id, root, next.successor());
    }
  }

  /** Its rows stay, so that those who follow it get only the difference when it resumes. */
  void suspend(long id, Problem cause, Changeset changes) {
    running.remove(id);
    unplannable.remove(id);
    held.remove(id);
    if (changes.table(id) != null) {
      changes.suspendView(id, cause);
    }
  }

  void hold(long id, Problem cause, Changeset changes) {
    suspend(id, cause, changes);
    held.add(id);
  }

  void setAside(long id, Problem cause, Changeset changes) {
    suspend(id, cause, changes);
    unplannable.put(id, cause);
  }

  void drop(long id, Changeset changes) {
    running.remove(id);
    unplannable.remove(id);
    held.remove(id);
    if (changes.table(id) != null) {
      changes.dropView(id);
    }
  }
}
