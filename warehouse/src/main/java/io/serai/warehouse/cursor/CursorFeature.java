package io.serai.warehouse.cursor;

import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** DECLARE, FETCH, MOVE and CLOSE. */
public final class CursorFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(ClientStatement.Declare.class, new Declare(statements));
    statements.register(ClientStatement.Fetch.class, new Fetch());
    statements.register(ClientStatement.Close.class, new Close());
  }
}
