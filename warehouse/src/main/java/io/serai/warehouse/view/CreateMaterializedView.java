package io.serai.warehouse.view;

import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.bind.Binder;
import io.serai.sql.bind.BoundQuery;
import io.serai.sql.bind.BoundView;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.ViewOptions;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.HashMap;
import java.util.Map;

/** CREATE MATERIALIZED VIEW. The view fills in the background, from its commit on. */
final class CreateMaterializedView implements Handler<Statement.CreateMaterializedView> {
  private static final String COMMAND = "CREATE MATERIALIZED VIEW";

  @Override
  public CommandTag run(Statement.CreateMaterializedView create, Execution execution) {
    execution.requireWritable(COMMAND);
    NewRelation target = NewRelation.of(create.name(), execution);
    if (target.isFree(create.ifNotExists(), execution)) {
      Map<String, String> options = new HashMap<>();
      create.options().forEach(option -> options.put(option.name().text(), option.value()));
      ViewOptions.check(options);
      BoundView bound = execution.binder().view(create.query(), create.columns(), true);
      ViewDefinition definition = ViewDefinition.of(target, bound, true, options, execution);
      for (Relation input : definition.inputs()) {
        if (input instanceof View view) {
          execution.engine().viewPlans().requirePlanned(view);
        }
      }
      execution.transaction().define(definition::addTo);
      // Planned from the stored text, as after a restart.
      BoundQuery stored = Binder.definition(execution.catalog(), definition.view());
      execution.transaction().maintain(definition.view(), execution.planner().planView(stored));
    }
    return CommandTag.of(COMMAND);
  }
}
