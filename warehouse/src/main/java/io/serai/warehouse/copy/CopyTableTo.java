package io.serai.warehouse.copy;

import static java.util.stream.Collectors.joining;

import io.serai.catalog.Relation;
import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** COPY of a table or a view TO STDOUT, which is COPY of a query of its columns. */
final class CopyTableTo implements Handler<ClientStatement.CopyTableTo> {
  private final CopyRowsTo rows;

  CopyTableTo(CopyRowsTo rows) {
    this.rows = rows;
  }

  @Override
  public CommandTag run(ClientStatement.CopyTableTo copy, Execution execution) {
    Relation relation = execution.binder().readable(copy.table());
    String columns =
        ColumnList.of(execution.catalog(), relation, copy.columns()).stream()
            .map(column -> Quoting.name(column.name()))
            .collect(joining(", "));
    Query query =
        Parser.query(
            "SELECT " + columns + " FROM " + Quoting.name(relation.schema(), relation.name()));
    return rows.run(new ClientStatement.CopyRowsTo(query, copy.options()), execution);
  }
}
