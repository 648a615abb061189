package io.serai.modeling.startable;

import io.serai.catalog.View;
import io.serai.sql.syntax.Statement;
import io.serai.sql.syntax.Statement.ObjectKind;
import io.serai.sql.syntax.TableStatement;
import io.serai.storage.Snapshot;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that make Startables, list them and change their layout. */
public final class StartableFeature implements Feature {
  private static final long LARGE_INDEX_BYTES = 1 << 20;

  private @Nullable Engine started;

  @Override
  public void start(Engine engine, Statements statements) {
    started = engine;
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

  /** Replaying one removal from the log would have the next start index all of a Startable. */
  @Override
  public void stop() {
    if (started != null && started.maintainer().stopped() == null && hasIndexedRows(started)) {
      started.store().checkpoint();
    }
  }

  private static boolean hasIndexedRows(Engine engine) {
    // From the store, since a leader that has been replaced gets no reading.
    try (Snapshot latest = engine.store().snapshot()) {
      return engine.catalogOf(latest).views().stream()
          .filter(View::isStartable)
          .flatMap(view -> Stream.ofNullable(latest.table(view.id())))
          .anyMatch(rows -> rows.keyIndexBytes() > LARGE_INDEX_BYTES);
    }
  }
}
