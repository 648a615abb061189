package io.serai.warehouse.copy;

import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** COPY, between a table or a query and the client. */
public final class CopyFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    CopyRowsTo rows = new CopyRowsTo(statements);
    statements.register(ClientStatement.CopyFrom.class, new CopyFrom());
    statements.register(ClientStatement.CopyRowsTo.class, rows);
    statements.register(ClientStatement.CopyTableTo.class, new CopyTableTo(rows));
  }
}
