package io.serai.warehouse.archive;

import io.serai.sql.syntax.EvolutionStatement;
import io.serai.warehouse.engine.Chore;
import io.serai.warehouse.engine.Engine;
import io.serai.warehouse.setting.SetSystemSetting;
import io.serai.warehouse.statement.Feature;
import io.serai.warehouse.statement.Statements;
import org.jspecify.annotations.Nullable;

/** The statements that list and empty the archive, and the thread that enforces its retention. */
public final class ArchiveFeature implements Feature {
  private @Nullable Chore expiry;

  @Override
  public void start(Engine engine, Statements statements) {
    statements.register(EvolutionStatement.ShowArchive.class, new ShowArchive());
    statements.register(EvolutionStatement.Purge.class, new Purge());
    statements.register(
        EvolutionStatement.AlterSystem.class,
        alter -> alter.name().equals(Retention.NAME),
        new SetSystemSetting(Retention::checkSetting));
    expiry = Expiry.start(engine);
  }

  @Override
  public void stop() {
    if (expiry != null) {
      expiry.close();
    }
  }
}
