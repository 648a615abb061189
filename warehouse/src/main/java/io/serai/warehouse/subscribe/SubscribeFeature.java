package io.serai.warehouse.subscribe;

import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** SUBSCRIBE. */
public final class SubscribeFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(ClientStatement.Subscribe.class, new Subscribe());
  }
}
