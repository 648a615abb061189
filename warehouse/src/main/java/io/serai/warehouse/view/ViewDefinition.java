package io.serai.warehouse.view;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.core.error.SqlState;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.bind.BoundView;
import io.serai.sql.evolution.ViewEvolution;
import io.serai.warehouse.engine.NextPlan;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A view that a statement has bound.
 *
 * @param inputs all that it uses, however indirectly, and what it replaces, as they were then
 */
public record ViewDefinition(View view, List<Relation> inputs) {

  public static ViewDefinition of(
      NewRelation target,
      BoundView bound,
      boolean materialized,
      Map<String, String> options,
      Execution execution) {
    BoundQuery query = bound.query();
    View view =
        new View(
            target.existing() == null ? execution.engine().newId() : target.existing().id(),
            target.schema(),
            target.name(),
            View.numbered(query.columnNames(), query.types()),
            materialized,
            bound.sql(),
            execution.settings().current().zone(),
            options,
            List.copyOf(query.named()),
            target.existing() instanceof View old ? old.revision() + 1 : 0,
            null,
            null);
    List<Relation> inputs = new ArrayList<>(Relations.upstream(execution.catalog(), query.named()));
    if (target.existing() != null) {
      inputs.add(target.existing());
    }
    return new ViewDefinition(ViewEvolution.bound(execution.catalog(), view), inputs);
  }

  /** Adds a materialized view to the statement's transaction. It fills from the commit on. */
  public void create(Execution execution) {
    execution.transaction().define(this::addTo);
    execution
        .transaction()
        .maintain(view, new NextPlan(CreateMaterializedView.plan(view, execution), null));
  }

  /** Puts it in the place of what has its name, in the statement's transaction. */
  public void createInPlaceOf(Relation replaced, Execution execution) {
    Replacement.run(replaced, this, execution);
  }

  Catalog addTo(Catalog catalog) {
    requireSameInputs(catalog);
    return catalog.withRelation(view);
  }

  /** Puts the view in the place of an old one, whose readers follow. */
  Catalog replace(View old, Catalog catalog) {
    requireSameInputs(catalog);
    Catalog after = ViewEvolution.replace(catalog, old, view).catalog();
    if (!view.isStartable()) {
      return after;
    }
    // Its columns now have the numbers of the old ones, by name.
    View numbered = (View) Relations.again(view, after);
    return after.withViews(
        List.of(numbered.withOptions(StarLayout.of(view).namedIn(numbered).options())));
  }

  /** Refuses a catalog in which the view's text has come to mean something else. */
  private void requireSameInputs(Catalog catalog) {
    for (Relation input : inputs) {
      Relation now = Relations.again(input, catalog);
      if (!now.qualifiedName().equals(input.qualifiedName())
          || !now.columns().equals(input.columns())
          || !now.key().equals(input.key())
          || (now instanceof View && !now.equals(input))) {
        throw SqlState.SERIALIZATION_FAILURE
            .error(
                "could not serialize access due to a concurrent change of \"" + input.name() + "\"")
            .hint("Run the transaction again.");
      }
    }
  }
}
