package io.serai.warehouse.table;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** CHECKPOINT, after which a restart has no log to replay. */
final class Checkpoint implements Handler<Statement.Checkpoint> {
  @Override
  public CommandTag run(Statement.Checkpoint checkpoint, Execution execution) {
    execution.engine().store().checkpoint();
    return CommandTag.of("CHECKPOINT");
  }
}
