package io.serai.warehouse.repository;

import io.serai.core.type.Type;
import io.serai.sql.syntax.RepositoryStatement;
import io.serai.storage.Contents;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW OPENLINEAGE: an event a row, for what has been committed. */
final class ShowOpenLineage implements Listing<RepositoryStatement.ShowOpenLineage> {
  @Override
  public List<ResultColumn> columns(RepositoryStatement.ShowOpenLineage show) {
    return List.of(new ResultColumn("event", Type.JSON));
  }

  @Override
  public void list(RepositoryStatement.ShowOpenLineage show, Execution execution, Rows out) {
    Contents snapshot = execution.transaction().reading().snapshot();
    new OpenLineage(execution.engine().catalogOf(snapshot), snapshot)
        .events(event -> out.add(event.toString()));
  }
}
