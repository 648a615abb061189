package io.serai.modeling.storage;

import io.serai.catalog.RepositoryTable;
import io.serai.sql.syntax.EvolutionStatement;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.SetSystemSetting;
import io.serai.warehouse.setting.SettingValues;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Statements;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SHOW STORAGE, the repository's storage tables and their settings. */
public final class StorageFeature implements Feature {
  private static final Duration SAMPLE_EVERY = Duration.ofMinutes(10);

  private @Nullable Chore sampling;

  @Override
  public List<RepositoryTable> tables() {
    return List.of(Figure.CURRENT.table(), Figure.HISTORY.table());
  }

  @Override
  public void start(Engine engine, Statements statements) {
    Assessor assessor = new Assessor(engine);
    statements.register(Statement.ShowStorage.class, new ShowStorage(assessor));
    Handler<EvolutionStatement.AlterSystem> set = new SetSystemSetting(SettingValues::toBytes);
    statements.register(
        EvolutionStatement.AlterSystem.class,
        alter -> SizeClasses.SETTINGS.contains(alter.name()),
        (alter, execution) -> {
          CommandTag tag = set.run(alter, execution);
          assessor.outdate(execution.cancellation());
          return tag;
        });
    statements.onSync(execution -> assessor.outdate(execution.cancellation()));
    tables().forEach(table -> engine.beforeRead(table, assessor::refresh));
    sampling = Chore.start("storage samples", SAMPLE_EVERY, assessor::sample);
  }

  @Override
  public void stop() {
    if (sampling != null) {
      sampling.close();
    }
  }
}
