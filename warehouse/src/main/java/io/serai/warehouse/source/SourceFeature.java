package io.serai.warehouse.source;

import static java.util.Objects.requireNonNull;

import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.TableStatement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import org.jspecify.annotations.Nullable;

/** Runs the sources for as long as the warehouse is open, and adds the statements about them. */
public final class SourceFeature implements Feature {
  private @Nullable Sources running;

  @Override
  public void start(Engine engine, Statements statements) {
    Sources sources = new Sources(engine);
    running = sources;
    statements.register(Statement.CreateSource.class, new CreateSource(sources));
    statements.register(Statement.PauseSource.class, new PauseSource(sources));
    statements.register(Statement.ResumeSource.class, new ResumeSource(sources));
    statements.register(Statement.SetSourceOptions.class, new SetSourceOptions(sources));
    statements.register(Statement.ReloadTable.class, new ReloadTable(sources));
    statements.register(TableStatement.RetryRejected.class, new RetryRejected(sources));
    statements.register(
        Statement.Rename.class, s -> s.kind() == ObjectKind.SOURCE, new RenameSource(sources));
    statements.register(
        Statement.Drop.class, s -> s.kind() == ObjectKind.SOURCE, new DropSource(sources));
    statements.register(
        Statement.ShowObjects.class, s -> s.kind() == ObjectKind.SOURCE, new ShowSources(sources));
    statements.register(
        Statement.ShowCreate.class, s -> s.kind() == ObjectKind.SOURCE, new ShowCreateSource());
    engine.watchSources(sources);
    engine.share(Sources.class, sources);
    sources.start();
  }

  @Override
  public void stop() {
    requireNonNull(running).close();
  }
}
