package io.serai.modeling.startable.advice;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** ADVISE STARTABLE. */
public final class LayoutAdviceFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Statement.AdviseStartable.class, new AdviseStartable());
  }
}
