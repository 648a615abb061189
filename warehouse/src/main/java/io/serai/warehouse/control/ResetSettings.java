package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** RESET ALL. */
final class ResetSettings implements Handler<Statement.ResetSettings> {
  @Override
  public CommandTag run(Statement.ResetSettings reset, Execution execution) {
    execution.settings().resetAll();
    return CommandTag.of("RESET");
  }
}
