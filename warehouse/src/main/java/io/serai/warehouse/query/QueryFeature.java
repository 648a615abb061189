package io.serai.warehouse.query;

import io.serai.catalog.Catalog;
import io.serai.core.thread.Threads;
import io.serai.sql.syntax.Query;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The statements that only read rows. */
public final class QueryFeature implements Feature {
  /** Definitions come in runs, which should have the processor to themselves. */
  private static final Duration QUIET = Duration.ofMillis(250);

  /** Only the latest catalog waits its turn. */
  private final ThreadPoolExecutor shaper =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new ArrayBlockingQueue<>(1),
          Threads.named("view-shapes"),
          new ThreadPoolExecutor.DiscardOldestPolicy());

  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(Query.class, new Select());
    statements.register(Statement.Explain.class, new Explain(statements));
    Runnable prepareShapes =
        () -> {
          Catalog catalog = engine.catalog();
          shaper.execute(
              () -> {
                LockSupport.parkNanos(QUIET.toNanos());
                if (!Thread.currentThread().isInterrupted() && shaper.getQueue().isEmpty()) {
                  engine.viewShapes().prepare(catalog);
                }
              });
        };
    engine.onCatalogChange(prepareShapes);
    prepareShapes.run();
  }

  @Override
  public void stop() {
    shaper.shutdownNow();
  }
}
