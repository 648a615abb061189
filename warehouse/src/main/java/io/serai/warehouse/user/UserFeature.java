package io.serai.warehouse.user;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** The statements about users. */
public final class UserFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Statement.AlterPassword.class, new AlterPassword());
  }
}
