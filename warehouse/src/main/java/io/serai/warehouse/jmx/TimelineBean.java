package io.serai.warehouse.jmx;

import io.serai.catalog.repository.Repository;
import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import io.serai.maintenance.Reading;
import io.serai.sql.syntax.Parser;
import io.serai.sql.syntax.Quoting;
import io.serai.warehouse.Session;
import io.serai.warehouse.Warehouse;
import io.serai.warehouse.engine.Engine;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

record TimelineBean(Engine engine) implements TimelineMXBean {
  @Override
  public String getState() {
    if (engine.maintainer().stopped() != null) {
      return "stopped";
    }
    return engine.maintainer().isPaused() ? "paused" : "running";
  }

  @Override
  public @Nullable String getError() {
    Problem cause = engine.maintainer().stopped();
    return cause == null ? null : cause.message();
  }

  @Override
  public long getLagMillis() {
    return engine.maintainer().timelineMetrics().oldestWaitMillis();
  }

  @Override
  public int getQueueDepth() {
    return engine.maintainer().timelineMetrics().queueDepth();
  }

  @Override
  public long getQueuedBytes() {
    return engine.maintainer().timelineMetrics().queuedBytes();
  }

  @Override
  public long getTimestampMicros() {
    try (Reading reading = engine.maintainer().read()) {
      return reading.timestamp();
    }
  }

  @Override
  public long getTransactionCount() {
    return engine.maintainer().timelineMetrics().transactions();
  }

  @Override
  public double getTransactionsPerSecond() {
    return engine.maintainer().timelineMetrics().transactionsPerSecond();
  }

  @Override
  public long getCommitGroupCount() {
    return engine.maintainer().timelineMetrics().commitGroups();
  }

  @Override
  public long getMaintenanceNanos() {
    return engine.maintainer().timelineMetrics().maintenanceNanos();
  }

  @Override
  public long getCheckpointCount() {
    return engine.store().checkpoints();
  }

  @Override
  public long getCompactionCount() {
    return engine.store().compactions();
  }

  @Override
  public long getRejectedRows() {
    try (Reading reading = engine.maintainer().read()) {
      return Objects.requireNonNull(reading.snapshot().table(Repository.REJECTED_ROW.table().id()))
          .rowCount();
    }
  }

  @Override
  public void checkpoint() {
    Beans.operate(() -> engine.store().checkpoint());
  }

  @Override
  public void registerView(String name, String query) {
    if (name == null || query == null) {
      throw new IllegalArgumentException("a view needs a name and a query");
    }
    Beans.operate(
        () -> {
          String quoted =
              Parser.name(name).parts().stream()
                  .map(Quoting::name)
                  .collect(Collectors.joining("."));
          String create = "CREATE MATERIALIZED VIEW " + quoted + " AS " + query;
          try (Session session = engine.shared(Warehouse.class).session()) {
            if (session.parse(create).size() != 1) {
              throw SqlState.SYNTAX_ERROR.error("a view's query must be one statement");
            }
            session.execute(create);
          }
        });
  }

  @Override
  public void pause() {
    engine.maintainer().pause();
  }

  @Override
  public void resume() {
    engine.maintainer().resume();
  }
}
