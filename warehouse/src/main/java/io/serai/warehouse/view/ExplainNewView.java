package io.serai.warehouse.view;

import io.serai.catalog.View;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.schema.NewRelation;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** EXPLAIN MAINTENANCE of a definition or a query: the plan that it would get. Nothing is made. */
final class ExplainNewView implements Listing<Statement.ExplainNewView> {
  private static final NewRelation UNNAMED = new NewRelation("public", "new_view", null);

  @Override
  public String command() {
    return "EXPLAIN";
  }

  @Override
  public List<ResultColumn> columns(Statement.ExplainNewView explain) {
    return ExplainMaintenance.COLUMNS;
  }

  @Override
  public void list(Statement.ExplainNewView explain, Execution execution, Rows out) {
    Statement.CreateMaterializedView create = explain.create();
    View view =
        (create == null
                ? CreateMaterializedView.bind(
                    UNNAMED, explain.query(), List.of(), List.of(), execution)
                : CreateMaterializedView.bind(
                    target(create, execution),
                    create.query(),
                    create.columns(),
                    create.options(),
                    execution))
            .view();
    ExplainMaintenance.print(view, CreateMaterializedView.plan(view, execution), execution, out);
  }

  /** A replacement is planned as a view of its own, beside the old one. */
  private static NewRelation target(Statement.CreateMaterializedView create, Execution execution) {
    NewRelation named = NewRelation.of(create.name(), execution);
    if (create.orReplace() && named.existing() != null) {
      Relations.materializedView(named.existing());
    } else {
      named.isFree(create.ifNotExists(), execution);
    }
    return new NewRelation(named.schema(), named.name(), null);
  }
}
