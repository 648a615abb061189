package io.serai.modeling.startable;

import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.TableStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;

/** The statements that make Startables, list them and change their layout. */
public final class StartableFeature implements Feature {
  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Statement.CreateStartable.class, new CreateStartable());
    statements.register(
        Statement.ShowObjects.class, it -> it.kind() == ObjectKind.STARTABLE, new ShowStartables());
    statements.register(
        Statement.ShowCreate.class,
        it -> it.kind() == ObjectKind.STARTABLE,
        new ShowCreateStartable());
    statements.onSync(Builds::awaitAll);
    statements.divert(TableStatement.AlterTable.class, ChangeLayout::serves, new ChangeLayout());
  }
}
