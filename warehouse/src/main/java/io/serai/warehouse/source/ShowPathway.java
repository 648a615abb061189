package io.serai.warehouse.source;

import io.serai.catalog.Namespace;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** SHOW PATHWAY: the steps from the stored ids of a source or a schema to its names. */
final class ShowPathway implements Listing<Statement.ShowPathway> {
  @Override
  public List<ResultColumn> columns(Statement.ShowPathway show) {
    return List.of(ResultColumn.text("step"));
  }

  @Override
  public void list(Statement.ShowPathway show, Execution execution, Rows out) {
    Namespace schema = execution.catalog().requireSchema(show.name().text());
    schema.pathway().steps().forEach(step -> out.add(step.toString()));
  }
}
