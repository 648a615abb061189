package io.serai.warehouse.view;

import io.serai.catalog.Attribute;
import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.maintenance.Maintainer;
import io.serai.maintenance.Reading;
import io.serai.maintenance.view.Successor;
import io.serai.maintenance.view.ViewStatus;
import io.serai.warehouse.engine.NextPlan;
import io.serai.warehouse.engine.ViewPlan;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The OR REPLACE of a view of either kind. Each materialized view whose query changes with it is
 * built beside the running one, and takes its place when the transaction commits.
 */
final class Replacement {
  private final Relation replaced;
  private final ViewDefinition definition;
  private final View view;

  /** The materialized views that must be planned again for it. */
  private final List<View> readers;

  private Replacement(Relation replaced, ViewDefinition definition, Catalog catalog) {
    this.replaced = replaced;
    this.definition = definition;
    this.view = definition.view();
    this.readers = readersIn(catalog);
  }

  static void run(Relation replaced, ViewDefinition definition, Execution execution) {
    execution.catalog().pathways().requireUnowned(replaced);
    new Replacement(replaced, definition, execution.catalog()).run(execution);
  }

  private void run(Execution execution) {
    OpenTransaction transaction = execution.transaction();
    if (view.materialized() || !readers.isEmpty()) {
      new ReadGate(execution).awaitRows(newInputs(execution.catalog()));
    }
    // What the transaction has defined is not there to build on. A Startable is built in place.
    boolean mayBuild = !transaction.hasDefinitions() && !view.isStartable();
    transaction.define(this::applyTo);
    if (view.materialized()) {
      maintain(view, mayBuild, execution);
    }
    for (View reader : readers) {
      View respelled = (View) Relations.again(reader, execution.catalog());
      if (respelled.isMaintained()) {
        maintain(respelled, mayBuild && !view.materialized(), execution);
      }
    }
  }

  /** Swapping before these are ready would keep readers waiting, and show subscribers a part. */
  private List<Relation> newInputs(Catalog catalog) {
    List<Relation> inputs = new ArrayList<>(definition.inputs());
    inputs.removeAll(catalog.upstream(List.of(replaced)));
    return inputs;
  }

  private static void maintain(View view, boolean buildsBeside, Execution execution) {
    OpenTransaction transaction = execution.transaction();
    ViewPlan plan = CreateMaterializedView.plan(view, execution);
    Successor successor = null;
    if (buildsBeside && hasInputs(view, plan, execution)) {
      // The build may take long, and has snapshots of its own.
      transaction.refresh();
      Maintainer maintainer = execution.engine().maintainer();
      if (plan.readsClock()) {
        execution.cancellation().await(maintainer.tick());
      }
      successor =
          maintainer.buildBeside(view.id(), plan.plan().root(), execution.cancellation()::check);
    }
    transaction.maintain(view, new NextPlan(plan, successor));
    Problem rowError = successor == null ? null : successor.rowError();
    if (rowError != null) {
      execution.notice(
          "materialized view \"%s\" cannot be read until a row is corrected: %s"
              .formatted(view.qualifiedName(), rowError.message()));
    }
  }

  /** Whether the view runs, and already has in full all that the plan keeps of sources. */
  private static boolean hasInputs(View view, ViewPlan plan, Execution execution) {
    ViewPlan running = execution.engine().viewPlans().of(view);
    if (running == null || plan.keptIds().isEmpty()) {
      return running != null;
    }
    try (Reading latest = execution.engine().maintainer().read()) {
      return running.keptIds().containsAll(plan.keptIds())
          && latest.view(view.id()).state() == ViewStatus.State.CURRENT;
    }
  }

  private Catalog applyTo(Catalog catalog) {
    Relation old = Relations.again(replaced, catalog);
    if (Relations.kindOf(old) != Relations.kindOf(view)) {
      throw Relations.notA(Relations.kindOf(view), old);
    }
    List<View> dependents = catalog.dependents(List.of(old));
    // A view that a schema change has damaged may have no way to keep its columns.
    boolean isWhole = ((View) old).suspension() == null && old.lost().isEmpty();
    if (isWhole && !view.materialized()) {
      requireSameStart(old, "Drop the view and create it again.");
    } else if (isWhole && !dependents.isEmpty()) {
      requireSameStart(
          old,
          "Other views use it, such as %s. Keep its columns, and add new ones at the end."
              .formatted(dependents.get(0).qualifiedName()));
    }
    if (!readersIn(catalog).equals(readers)) {
      throw SqlState.SERIALIZATION_FAILURE
          .error("the views that use \"" + view.name() + "\" were changed concurrently")
          .hint("Run the transaction again.");
    }
    return definition.replace((View) old, catalog);
  }

  /** A plain view's query is part of theirs; a materialized one has new storage for new columns. */
  private List<View> readersIn(Catalog catalog) {
    List<View> found = new ArrayList<>();
    if (view.materialized() && view.layout().equals(replaced.layout())) {
      return found;
    }
    Set<Long> unfolded = new HashSet<>(Set.of(view.id()));
    for (View user : catalog.views()) {
      if (!Collections.disjoint(user.uses(), unfolded)) {
        if (user.materialized()) {
          found.add(user);
        } else {
          unfolded.add(user.id());
        }
      }
    }
    return found;
  }

  /** The old columns must stay as they are, so that the views that use them still make sense. */
  private void requireSameStart(Relation old, String remedy) {
    List<Attribute> columns = view.columns();
    if (columns.size() < old.columns().size()) {
      throw SqlState.INVALID_TABLE_DEFINITION.error("cannot drop columns from view").hint(remedy);
    }
    for (int i = 0; i < old.columns().size(); i++) {
      Attribute was = old.columns().get(i);
      Attribute is = columns.get(i);
      if (!was.name().equals(is.name())) {
        throw SqlState.INVALID_TABLE_DEFINITION
            .error(
                "cannot change name of view column \"%s\" to \"%s\""
                    .formatted(was.name(), is.name()))
            .hint(remedy);
      }
      if (!was.type().equals(is.type())) {
        throw SqlState.INVALID_TABLE_DEFINITION
            .error(
                "cannot change data type of view column \"%s\" from %s to %s"
                    .formatted(was.name(), was.type(), is.type()))
            .hint(remedy);
      }
    }
  }
}
