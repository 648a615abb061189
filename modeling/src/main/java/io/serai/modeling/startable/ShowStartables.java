package io.serai.modeling.startable;

import io.serai.catalog.Relation;
import io.serai.catalog.StarLayout;
import io.serai.catalog.View;
import io.serai.core.type.Type;
import io.serai.maintenance.Reading;
import io.serai.maintenance.star.SortedRuns;
import io.serai.sql.syntax.Statement;
import io.serai.storage.TableVersion;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.schema.Relations;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import io.serai.warehouse.view.ViewState;
import java.util.List;

/** SHOW STARTABLES. It waits for nothing. */
final class ShowStartables implements Listing<Statement.ShowObjects> {
  @Override
  public List<ResultColumn> columns(Statement.ShowObjects show) {
    return List.of(
        ResultColumn.text("schema"),
        ResultColumn.text("name"),
        ResultColumn.text("fact"),
        ResultColumn.text(StarLayout.PARTITION),
        ResultColumn.text(StarLayout.BUCKETS),
        ResultColumn.text("state"),
        new ResultColumn("rows", Type.BIGINT),
        new ResultColumn("unordered_rows", Type.BIGINT),
        new ResultColumn("bytes", Type.BIGINT),
        ResultColumn.text("error"));
  }

  @Override
  public void list(Statement.ShowObjects show, Execution execution, Rows out) {
    for (Relation relation : Relations.byName(execution.catalog())) {
      if (relation instanceof View view && view.isStartable()) {
        add(view, execution, out);
      }
    }
  }

  private static void add(View view, Execution execution, Rows out) {
    Reading reading = execution.transaction().reading();
    ViewState state =
        execution.transaction().hasCreated(view)
            ? ViewState.UNCOMMITTED
            : ViewState.of(view, execution.engine(), reading);
    TableVersion rows =
        state.equals(ViewState.CURRENT) ? reading.snapshot().table(view.id()) : null;
    SortedRuns runs = SortedRuns.of(view.id(), reading.snapshot());
    StarLayout layout = StarLayout.of(view);
    out.add(
        view.schema(),
        view.name(),
        StarText.of(view).fact().toString(),
        Layouts.text(layout.partition()),
        Layouts.text(layout.buckets()),
        state.name(),
        rows == null ? null : rows.rowCount(),
        rows == null || runs == null ? null : runs.tailRows(rows),
        rows == null ? null : rows.bytes(),
        state.error());
  }
}
