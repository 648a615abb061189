package io.serai.warehouse.setting;

import io.serai.core.error.Outcomes;
import io.serai.sql.syntax.EvolutionStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.function.Consumer;

/**
 * ALTER SYSTEM SET or RESET. It takes effect at once.
 *
 * @param check refuses a malformed value
 */
public record SetSystemSetting(Consumer<String> check)
    implements Handler<EvolutionStatement.AlterSystem> {
  private static final String COMMAND = "ALTER SYSTEM";

  @Override
  public CommandTag run(EvolutionStatement.AlterSystem alter, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.standAlone(COMMAND);
    if (alter.value() != null) {
      check.accept(alter.value());
    }
    Outcomes.await(
        execution.engine().maintainer().submit(SystemSettings.put(alter.name(), alter.value())));
    return CommandTag.of(COMMAND);
  }
}
