package io.serai.warehouse.view;

import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.engine.ViewPlan;
import io.serai.warehouse.engine.ViewPlans;
import io.serai.warehouse.keep.KeepExplanation;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** EXPLAIN MAINTENANCE: the plan that a view runs on, as it was chosen. */
final class ExplainMaintenance implements Listing<Statement.ExplainMaintenance> {
  static final List<ResultColumn> COLUMNS = List.of(ResultColumn.text("MAINTENANCE PLAN"));

  @Override
  public String command() {
    return "EXPLAIN";
  }

  @Override
  public List<ResultColumn> columns(Statement.ExplainMaintenance explain) {
    return COLUMNS;
  }

  @Override
  public void list(Statement.ExplainMaintenance explain, Execution execution, Rows out) {
    View view = Relations.materializedView(execution.binder().relation(explain.view()));
    ViewPlans plans = execution.engine().viewPlans();
    plans.requirePlanned(view);
    ViewPlan running = plans.of(view);
    if (running == null || execution.transaction().hasCreated(view)) {
      running = plans.plan(view, execution.catalog(), execution.transaction().reading().snapshot());
    }
    for (Relation input : running.inputs()) {
      Relation now = execution.catalog().relation(input.id());
      if (now != null
          && now.id() != view.id()
          && !now.qualifiedName().equals(input.qualifiedName())) {
        execution.notice(
            "the plan calls %s by its earlier name, %s"
                .formatted(now.qualifiedName(), input.qualifiedName()));
      }
    }
    print(view, running, execution, out);
  }

  static void print(View view, ViewPlan running, Execution execution, Rows out) {
    // Explaining walks Calcite's tree, which serves one thread at a time.
    synchronized (running) {
      running.plan().explain().forEach(out::add);
      KeepExplanation.of(view, running, execution).forEach(out::add);
    }
  }
}
