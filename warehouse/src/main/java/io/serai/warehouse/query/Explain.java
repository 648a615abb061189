package io.serai.warehouse.query;

import io.serai.sql.bind.BoundQuery;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Listing;
import java.util.List;

/** EXPLAIN of a query, or of the query that finds the rows of an INSERT, UPDATE or DELETE. */
final class Explain implements Listing<Statement.Explain> {
  @Override
  public String command() {
    return "EXPLAIN";
  }

  @Override
  public List<ResultColumn> columns(Statement.Explain explain) {
    return List.of(ResultColumn.text("QUERY PLAN"));
  }

  @Override
  public Description describe(Statement.Explain explain, Execution execution) {
    return new Description(bind(explain, execution).parameterTypes(), columns(explain));
  }

  @Override
  public void list(Statement.Explain explain, Execution execution, Rows out) {
    new TransactionShortcuts(execution, bind(explain, execution))
        .plan()
        .explain()
        .forEach(out::add);
  }

  private static BoundQuery bind(Statement.Explain explain, Execution execution) {
    return explain.statement() instanceof Statement.Change change
        ? execution.binder().change(change).rows()
        : execution.binder().query((Query) explain.statement());
  }
}
