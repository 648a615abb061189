package io.serai.warehouse.engine;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SeraiException;
import io.serai.core.error.SqlState;
import io.serai.core.remote.Keep;
import io.serai.maintenance.timeline.Changeset;
import io.serai.storage.Contents;
import io.serai.warehouse.keep.Footing;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a change of the catalog does to the materialized views. Only those whose unfolded query has
 * changed are touched. One that cannot be planned keeps only its own readers out.
 */
final class ViewTransition {
  private static final Logger LOG = LoggerFactory.getLogger(ViewTransition.class);

  private final Catalog before;
  private final Catalog after;
  private final ViewPlans plans;

  /** Each after the views that it reads. */
  private final Map<Long, NextPlan> arriving = new LinkedHashMap<>();

  private final Map<Long, Problem> unplannable = new HashMap<>();

  private final Map<Long, Problem> held = new HashMap<>();

  /** The copied tables whose first rows have yet to come. */
  private final Set<Long> loading;

  private ViewTransition(Catalog before, Catalog after, ViewPlans plans) {
    this.before = before;
    this.after = after;
    this.plans = plans;
    this.loading =
        after.relations().stream()
            .filter(it -> it instanceof MirroredTable table && !table.loaded())
            .map(Relation::id)
            .filter(id -> after.keepOf(id) == Keep.COPY)
            .collect(toSet());
  }

  /** Plans all that need it and have no plan among the given ones. */
  static ViewTransition of(
      Catalog before,
      Catalog after,
      Map<Long, NextPlan> given,
      ViewPlans plans,
      Contents contents) {
    ViewTransition transition = new ViewTransition(before, after, plans);
    for (View view : after.views()) {
      if (view.isMaintained()) {
        transition.follow(view, given, contents);
      }
    }
    return transition;
  }

  void stopLeaving(Changeset changes) {
    for (View old : Lists.reverse(before.views())) {
      if (!(after.relation(old.id()) instanceof View view)) {
        plans.drop(old.id(), changes);
      } else if (view.suspension() != null && !view.equals(old)) {
        plans.suspend(view.id(), view.suspension(), changes);
      }
    }
  }

  void startArriving(Changeset changes) {
    arriving.forEach((id, plan) -> plans.put(id, plan, changes));
    held.forEach((id, cause) -> plans.hold(id, cause, changes));
    unplannable.forEach((id, cause) -> plans.setAside(id, cause, changes));
  }

  private void follow(View view, Map<Long, NextPlan> given, Contents contents) {
    try {
      requirePlannedInputs(view);
      if (holds(view) && contents.table(view.id()) != null) {
        return;
      }
      NextPlan made = given.get(view.id());
      ViewPlan running = plans.of(view);
      if (made != null && made.plan().suits(view, after)) {
        arriving.put(view.id(), made);
      } else if (made != null || running == null || !running.suits(view, after)) {
        ViewPlan plan = plans.plan(view, Footing.of(view, after), after, contents, arriving);
        arriving.put(view.id(), new NextPlan(plan, null));
      }
    } catch (RuntimeException | VirtualMachineError | AssertionError failure) {
      held.remove(view.id());
      unplannable.put(view.id(), cannotBeMaintained(view, SeraiException.from(failure)));
    }
  }

  /**
   * Keeps a view from running on a table that is still empty, if it has to do with a source that is
   * not copied, or had until now. Its followers would see it emptied, and a source would be asked
   * about every row of the load.
   */
  private boolean holds(View view) {
    List<Relation> inputs = loading.isEmpty() ? List.of() : after.upstream(List.of(view));
    Relation awaited =
        inputs.stream().filter(it -> loading.contains(it.id())).findFirst().orElse(null);
    if (awaited == null
        || !(plans.isHeld(view)
            || inputs.stream()
                .anyMatch(
                    it ->
                        held.containsKey(it.id())
                            || before.keepOf(it.id()) != Keep.COPY
                            || after.keepOf(it.id()) != Keep.COPY))) {
      return false;
    }
    held.put(
        view.id(),
        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
            .error(
                "table \"" + awaited.qualifiedName() + "\" is still being loaded from its source")
            .problem());
    return true;
  }

  private void requirePlannedInputs(View view) {
    if (!unplannable.isEmpty()) {
      for (Relation input : after.upstream(List.of(view))) {
        Problem problem = unplannable.get(input.id());
        if (problem != null) {
          throw problem.toException();
        }
      }
    }
  }

  private Problem cannotBeMaintained(View view, SeraiException cause) {
    String message = view.kind() + " \"" + view.qualifiedName() + "\" cannot be maintained";
    if (plans.problemOf(view) == null) {
      LOG.error(message, cause);
    }
    return SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
        .error(message)
        .detail(cause.problem().message())
        .hint(
            view.isStartable()
                ? "Give it another star with CREATE OR REPLACE STARTABLE, or drop it."
                : "Replace the view, or drop it. SHOW CREATE MATERIALIZED VIEW gives its text.")
        .problem();
  }
}
