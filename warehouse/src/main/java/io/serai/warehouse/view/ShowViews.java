package io.serai.warehouse.view;

import io.serai.catalog.Relation;
import io.serai.catalog.View;
import io.serai.core.error.Problem;
import io.serai.core.type.Type;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.keep.KeptFigures;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import io.serai.warehouse.transaction.OpenTransaction;
import java.util.List;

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
        ResultColumn.text("error"),
        new ResultColumn("lag_ms", Type.BIGINT),
        new ResultColumn("kept_bytes", Type.BIGINT),
        new ResultColumn("source_queries", Type.BIGINT),
        new ResultColumn("refills", Type.BIGINT));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    for (Relation relation : Relations.byName(execution.catalog())) {
      if (relation instanceof View view && view.materialized()) {
        addMaterialized(view, execution, out);
      } else if (relation instanceof View view && show.kind() == ObjectKind.VIEW) {
        Problem cause = view.suspension();
        String state = cause == null ? null : ViewState.SUSPENDED;
        out.add(
            view.schema(),
            view.name(),
            false,
            state,
            null,
            cause == null ? null : cause.message(),
            null,
            null,
            null,
            null);
      }
    }
  }

  private static void addMaterialized(View view, Execution execution, Rows out) {
    OpenTransaction transaction = execution.transaction();
    ViewState state =
        transaction.hasCreated(view)
            ? ViewState.UNCOMMITTED
            : ViewState.of(view, execution.engine(), transaction.reading());
    Long rows = state.equals(ViewState.CURRENT) ? transaction.storedRows(view) : null;
    Engine engine = execution.engine();
    KeptFigures kept = KeptFigures.of(view, engine);
    out.add(
        view.schema(),
        view.name(),
        true,
        state.name(),
        rows,
        state.error(),
        engine.maintainer().viewMetrics(view.id()).lagMillis(),
        kept.bytes(),
        kept.queries(),
        kept.refills());
  }
}
