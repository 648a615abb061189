package io.serai.warehouse.view;

import io.serai.catalog.View;
import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.error.SqlState;
import io.serai.core.type.Type;
import io.serai.maintenance.Query;
import io.serai.sql.bind.Binder;
import io.serai.sql.planner.Plan;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.query.ReadGate;
import io.serai.warehouse.query.TransactionFeed;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * VERIFY: computes a view anew from its inputs in one snapshot, with the plan of an ad-hoc query,
 * and lists the rows that differ.
 */
final class Verify implements Handler<Statement.Verify> {
  @Override
  public Description describe(Statement.Verify verify, Execution execution) {
    View view = Relations.materializedView(execution.binder().relation(verify.view()));
    return new Description(List.of(), columns(view));
  }

  @Override
  public CommandTag run(Statement.Verify verify, Execution execution) {
    View view = new ReadGate(execution).admitView(verify.view());
    if (!execution.transaction().hasRowsOf(view)) {
      throw SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE
          .error("materialized view \"" + view.name() + "\" is not filled in this transaction")
          .hint("Run VERIFY by itself.");
    }
    Plan plan = execution.planner().planVerification(Binder.definition(execution.catalog(), view));
    execution.sink().columns(columns(view));
    long[] count = {0};
    TransactionFeed.runOnCommitted(
        Query.difference(plan.root(), view.id()),
        execution,
        rows -> {
          count[0] += rows.size();
          execution.sink().rows(withWeightsAsColumn(rows));
        });
    return new CommandTag("VERIFY", count[0]);
  }

  private static List<ResultColumn> columns(View view) {
    List<ResultColumn> columns = new ArrayList<>(Relations.columns(view));
    columns.add(0, new ResultColumn("missing_copies", Type.BIGINT));
    return columns;
  }

  private static Batch withWeightsAsColumn(Batch rows) {
    Column[] columns = new Column[rows.width() + 1];
    columns[0] = new Column(Type.BIGINT);
    System.arraycopy(rows.weights(), 0, columns[0].reset(rows.size()), 0, rows.size());
    System.arraycopy(rows.columns(), 0, columns, 1, rows.width());
    long[] once = new long[rows.size()];
    Arrays.fill(once, 1);
    return new Batch(columns, once, rows.size());
  }
}
