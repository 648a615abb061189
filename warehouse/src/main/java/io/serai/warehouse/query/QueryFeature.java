package io.serai.warehouse.query;

import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** The statements that only read rows. */
public final class QueryFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Query.class, new Select());
    statements.register(Statement.Explain.class, new Explain());
  }
}
