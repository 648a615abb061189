package io.serai.warehouse.view;

import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import org.jspecify.annotations.Nullable;

/** The statements that make views and look into them, and the upkeep of their plans. */
public final class ViewFeature implements Feature {
  private @Nullable Replanner replanner;

  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Statement.CreateView.class, new CreateView());
    statements.register(Statement.CreateMaterializedView.class, new CreateMaterializedView());
    statements.register(
        Statement.ShowObjects.class,
        show -> show.kind() == ObjectKind.VIEW || show.kind() == ObjectKind.MATERIALIZED_VIEW,
        new ShowViews());
    statements.register(Statement.ExplainMaintenance.class, new ExplainMaintenance());
    statements.register(Statement.ExplainNewView.class, new ExplainNewView());
    statements.register(Statement.Verify.class, new Verify());
    replanner = new Replanner(engine);
  }

  @Override
  public void stop() {
    if (replanner != null) {
      replanner.close();
    }
  }
}
