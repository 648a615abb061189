package io.serai.warehouse.sink;

import static java.util.Objects.requireNonNull;

import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.source.Sources;
import io.serai.warehouse.source.Sync;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import org.jspecify.annotations.Nullable;

/** Runs the sinks, and adds the statements about them. It starts after the sources. */
public final class SinkFeature implements Feature {
  private @Nullable SinkLinks running;

  @Override
  public void start(Engine engine, Statements statements) {
    SinkLinks links = new SinkLinks(engine);
    running = links;
    engine.share(SinkLinks.class, links);
    AlterSink alter = new AlterSink(links);
    statements.register(Statement.CreateSink.class, new CreateSink(links));
    statements.register(Statement.AlterSink.class, alter::run);
    statements.register(Statement.Rename.class, s -> s.kind() == ObjectKind.SINK, alter::rename);
    statements.register(
        Statement.Drop.class, s -> s.kind() == ObjectKind.SINK, new DropSink(links));
    statements.register(
        Statement.ShowObjects.class, s -> s.kind() == ObjectKind.SINK, new ShowSinks(links));
    statements.register(
        Statement.ShowCreate.class, s -> s.kind() == ObjectKind.SINK, new ShowCreateSink());
    statements.register(
        Statement.Sync.class,
        new SyncSinks(links, new Sync((Sources) engine.sourceWatch()), statements));
  }

  @Override
  public void stop() {
    requireNonNull(running).close();
  }
}
