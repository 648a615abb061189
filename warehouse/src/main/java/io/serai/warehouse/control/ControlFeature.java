package io.serai.warehouse.control;

import io.serai.sql.syntax.ClientStatement;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** The statements that steer a session: its transactions, settings and prepared statements. */
public final class ControlFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Statement.Begin.class, new Begin());
    statements.register(Statement.Commit.class, new Commit());
    statements.register(Statement.Rollback.class, new Rollback());
    statements.register(Statement.SetTransaction.class, new SetTransaction());
    statements.register(Statement.SetSetting.class, new SetSetting());
    statements.register(Statement.ResetSettings.class, new ResetSettings());
    statements.register(Statement.DiscardAll.class, new DiscardAll());
    statements.register(ClientStatement.Prepare.class, new Prepare(statements));
    statements.register(ClientStatement.Execute.class, new Execute());
    statements.register(
        Statement.Explain.class,
        explain -> explain.statement() instanceof ClientStatement.Execute,
        Execute.explainer(statements));
    statements.register(Statement.Deallocate.class, new Deallocate());
    statements.register(Statement.ShowSetting.class, new ShowSetting());
    statements.register(Statement.ShowSettings.class, new ShowSettings());
  }
}
