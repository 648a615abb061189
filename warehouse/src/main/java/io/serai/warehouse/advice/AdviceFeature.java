package io.serai.warehouse.advice;

import io.serai.catalog.Catalog;
import io.serai.catalog.RepositoryTable;
import io.serai.warehouse.engine.Cancellation;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The tables of advice. Planning a workload again takes time, so each is filled when it is read.
 * SYNC and a chore see to those that views are built on, and SYNC to any that has been read.
 */
public final class AdviceFeature implements Feature {
  private static final Duration REST = Duration.ofMinutes(1);

  private final Set<RepositoryTable> read = ConcurrentHashMap.newKeySet();
  private @Nullable Chore upkeep;

  @Override
  public List<RepositoryTable> tables() {
    return Advisor.tables();
  }

  @Override
  public void start(Engine engine, Statements statements) {
    Advisor advisor = new Advisor(engine);
    for (RepositoryTable table : tables()) {
      engine.beforeRead(
          table,
          cancellation -> {
            read.add(table);
            advisor.refresh(table, cancellation, cancellation::check);
          });
      statements.onSync(
          execution -> {
            if (read.contains(table) || hasViews(table, engine.catalog())) {
              advisor.refresh(table, execution.cancellation(), execution.cancellation()::check);
            }
          });
    }
    upkeep =
        Chore.start(
            "advice",
            REST,
            checkIn ->
                tables().stream()
                    .filter(table -> hasViews(table, engine.catalog()))
                    .forEach(it -> advisor.refresh(it, new Cancellation(Duration.ZERO), checkIn)));
  }

  @Override
  public void stop() {
    if (upkeep != null) {
      upkeep.close();
    }
  }

  private static boolean hasViews(RepositoryTable table, Catalog catalog) {
    return catalog.views().stream().anyMatch(view -> view.uses().contains(table.id()));
  }
}
