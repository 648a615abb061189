package io.serai.warehouse.view;

import io.serai.catalog.View;
import io.serai.sql.bind.Binder;
import io.serai.sql.planner.Plan;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.engine.ViewPlans;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** EXPLAIN MAINTENANCE: the plan that a view runs on, as it was chosen. */
final class ExplainMaintenance implements Listing<Statement.ExplainMaintenance> {
  @Override
  public String command() {
    return "EXPLAIN";
  }

  @Override
  public List<ResultColumn> columns(Statement.ExplainMaintenance explain) {
    return List.of(ResultColumn.text("MAINTENANCE PLAN"));
  }

  @Override
  public void list(Statement.ExplainMaintenance explain, Execution execution, Rows out) {
    View view = Relations.materializedView(execution.binder().relation(explain.view()));
    ViewPlans plans = execution.engine().viewPlans();
    plans.requirePlanned(view);
    Plan plan = plans.of(view);
    if (plan == null) {
      plan = execution.planner().planView(Binder.definition(execution.catalog(), view));
    }
    // Explaining walks Calcite's tree, which serves one thread at a time.
    synchronized (plan) {
      plan.explain().forEach(out::add);
    }
  }
}
