package io.serai.warehouse.view;

import io.serai.catalog.Catalog;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.bind.BoundView;
import io.serai.sql.syntax.Name;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Written;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.ViewOptions;
import io.serai.warehouse.engine.ViewPlan;
import io.serai.warehouse.keep.Immutable;
import io.serai.warehouse.keep.KeepNotices;
import io.serai.warehouse.keep.Unkept;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * CREATE [OR REPLACE] MATERIALIZED VIEW. A new view fills in the background, from its commit on.
 */
final class CreateMaterializedView implements Handler<Statement.CreateMaterializedView> {
  private static final String COMMAND = "CREATE MATERIALIZED VIEW";

  @Override
  public CommandTag run(Statement.CreateMaterializedView create, Execution execution) {
    execution.requireWritable(COMMAND);
    NewRelation target = NewRelation.of(create.name(), execution);
    Relation replaced = create.orReplace() ? target.existing() : null;
    if (replaced != null || target.isFree(create.ifNotExists(), execution)) {
      ViewDefinition definition =
          bind(target, create.query(), create.columns(), create.options(), execution);
      if (replaced != null) {
        Replacement.run(replaced, definition, execution);
      } else {
        definition.create(execution);
      }
      KeepNotices.ofView(definition.view(), execution);
    }
    return CommandTag.of(COMMAND);
  }

  /** Checks a definition, and fetches what planning it needs to know of sources. */
  static ViewDefinition bind(
      NewRelation target,
      Written<Query> query,
      List<Name> columns,
      List<Statement.Option> given,
      Execution execution) {
    Map<String, String> options = ViewOptions.checked(given, true);
    BoundView bound = execution.binder().view(query, columns, true, options);
    ViewDefinition definition = ViewDefinition.of(target, bound, true, options, execution);
    Immutable.check(definition.view(), execution.catalog());
    execution
        .engine()
        .sourceWatch()
        .fetchProfiles(Unkept.behind(definition.view(), execution.catalog()));
    return definition;
  }

  /** The plan of a view that is not maintained yet. */
  static ViewPlan plan(View view, Execution execution) {
    Catalog catalog = execution.catalog();
    OpenTransaction transaction = execution.transaction();
    List<Relation> inputs = new ArrayList<>(catalog.upstream(List.of(view)));
    inputs.removeIf(
        it -> it.id() == view.id() || (it instanceof View own && transaction.hasCreated(own)));
    execution.engine().viewPlans().requirePlanned(inputs);
    return execution.engine().viewPlans().plan(view, catalog, transaction.reading().snapshot());
  }
}
