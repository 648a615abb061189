package io.serai.warehouse.control;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ROLLBACK. */
final class Rollback implements Handler<Statement.Rollback> {
  @Override
  public CommandTag run(Statement.Rollback rollback, Execution execution) {
    warnOutsideBlock(execution);
    execution.control().rollback();
    return CommandTag.of("ROLLBACK");
  }

  @Override
  public boolean endsBlock() {
    return true;
  }

  static void warnOutsideBlock(Execution execution) {
    if (execution.control().status() == TransactionStatus.IDLE) {
      execution.warn(SqlState.NO_ACTIVE_SQL_TRANSACTION, "there is no transaction in progress");
    }
  }
}
