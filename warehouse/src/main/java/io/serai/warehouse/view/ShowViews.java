package io.serai.warehouse.view;

import io.serai.catalog.Catalog;
import io.serai.catalog.MirroredTable;
import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import io.serai.maintenance.view.ViewStatus;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.List;
import java.util.Locale;

/** SHOW VIEWS and SHOW MATERIALIZED VIEWS. They wait for nothing. */
final class ShowViews implements Listing<Statement.ShowObjects> {
  @Override
  public List<ResultColumn> columns(Statement.ShowObjects show) {
    return List.of(
        ResultColumn.text("schema"),
        ResultColumn.text("name"),
        new ResultColumn("materialized", Type.BOOLEAN),
        ResultColumn.text("state"),
        new ResultColumn("rows", Type.BIGINT),
        ResultColumn.text("error"));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    for (Relation relation : Relations.byName(execution.catalog())) {
      if (relation instanceof View view && view.materialized()) {
        addMaterialized(view, execution, out);
      } else if (relation instanceof View && show.kind() == ObjectKind.VIEW) {
        out.add(relation.schema(), relation.name(), false, null, null, null);
      }
    }
  }

  private static void addMaterialized(View view, Execution execution, Rows out) {
    OpenTransaction transaction = execution.transaction();
    Problem problem = execution.engine().viewPlans().problemOf(view);
    String state;
    if (problem != null) {
      state = "failed";
    } else if (transaction.hasCreated(view)) {
      state = "uncommitted";
    } else {
      ViewStatus status = transaction.reading().view(view.id());
      problem = status.problem();
      state = stateOf(view, status, execution.catalog());
    }
    Long rows = state.equals("current") ? transaction.storedRows(view) : null;
    out.add(
        view.schema(), view.name(), true, state, rows, problem == null ? null : problem.message());
  }

  private static String stateOf(View view, ViewStatus status, Catalog catalog) {
    if (status.state() != ViewStatus.State.CURRENT) {
      return status.state().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
    if (catalog.upstream(List.of(view)).stream()
        .anyMatch(input -> input instanceof MirroredTable mirror && !mirror.loaded())) {
      return "waiting";
    }
    return status.problem() == null ? "current" : "error";
  }
}
