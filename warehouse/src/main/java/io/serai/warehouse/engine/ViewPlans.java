package io.serai.warehouse.engine;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.table.Statistics;
import io.serai.maintenance.timeline.Changeset;
import io.serai.maintenance.timeline.Transaction;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.planner.Plan;
import io.serai.sql.planner.Planner;
import io.serai.storage.Contents;
import io.serai.storage.TableVersion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plans that the materialized views run on. They are derived from the views' stored text. */
public final class ViewPlans {
  private static final Logger LOG = LoggerFactory.getLogger(ViewPlans.class);

  private final Map<Long, Running> running = new ConcurrentHashMap<>();
  private final Map<Long, Problem> unplannable = new ConcurrentHashMap<>();

  /**
   * A plan in use.
   *
   * @param inputs under the names that they had when it was made
   */
  public record Running(Plan plan, List<Relation> inputs) {}

  ViewPlans() {}

  /** A planner that takes its statistics from the given tables. */
  public static Planner planner(Contents contents) {
    return new Planner(
        id -> {
          TableVersion table = contents.table(id);
          return table == null ? Statistics.EMPTY : table.statistics();
        });
  }

  /** Null unless the view is being maintained. */
  public @Nullable Running of(View view) {
    return running.get(view.id());
  }

  /** Why the view's text could not be planned when the warehouse opened; null if it could. */
  public @Nullable Problem problemOf(View view) {
    return unplannable.get(view.id());
  }

  public void requirePlanned(View view) {
    Problem problem = problemOf(view);
    if (problem != null) {
      throw problem.toException();
    }
  }

  /** Plans every view again. One that cannot be planned keeps only its own readers out. */
  Transaction restore(Catalog catalog, Contents contents) {
    Planner planner = planner(contents);
    Map<View, Plan> plans = new LinkedHashMap<>();
    for (View view : catalog.views()) {
      if (view.materialized()) {
        try {
          BoundQuery query = Binder.definition(catalog, view);
          query.relations().stream()
              .map(catalog::relation)
              .filter(View.class::isInstance)
              .forEach(input -> requirePlanned((View) input));
          plans.put(view, planner.planView(query));
        } catch (RuntimeException failure) {
          setAside(view, SeraiException.from(failure));
        }
      }
    }
    return changes -> plans.forEach((view, plan) -> add(view, plan, catalog, changes));
  }

  void add(View view, Plan plan, Catalog catalog, Changeset changes) {
    changes.addView(view.id(), plan.root());
    running.put(view.id(), new Running(plan, catalog.upstream(List.of(view))));
  }

  void drop(long id, Changeset changes) {
    if (running.remove(id) != null) {
      changes.dropView(id);
    }
  }

  private void setAside(View view, SeraiException cause) {
    String message = "materialized view \"" + view.qualifiedName() + "\" cannot be maintained";
    LOG.error(message, cause);
    unplannable.put(
        view.id(),
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
            .error(message)
            .detail(cause.problem().message())
            .hint(
                "Drop the view and create it again. SHOW CREATE MATERIALIZED VIEW gives its text.")
            .problem());
  }
}
