package io.serai.warehouse.usage;

import static java.util.Objects.requireNonNull;

import io.serai.catalog.RepositoryTable;
import io.serai.sql.syntax.EvolutionStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.SetSystemSetting;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records statements and loads. It starts before the archive, sources and sinks, which call it. */
public final class UsageFeature implements Feature {
  private @Nullable Usage running;

  @Override
  public List<RepositoryTable> tables() {
    return UsageTables.all();
  }

  @Override
  public void start(Engine engine, Statements statements) {
    Usage usage = new Usage(engine);
    running = usage;
    engine.share(Usage.class, usage);
    engine.onScrub(usage::forgetConstants);
    statements.onSync(execution -> execution.cancellation().await(usage.flush()));
    UsageSettings.CHECKS.forEach(
        (name, check) ->
            statements.register(
                EvolutionStatement.AlterSystem.class,
                alter -> alter.name().equals(name),
                (alter, execution) -> {
                  CommandTag tag = new SetSystemSetting(check).run(alter, execution);
                  usage.reloadSettings();
                  return tag;
                }));
  }

  @Override
  public void stop() {
    requireNonNull(running).close();
  }
}
