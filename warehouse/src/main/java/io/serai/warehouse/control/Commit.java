package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** COMMIT, which rolls a failed block back. */
final class Commit implements Handler<Statement.Commit> {
  @Override
  public CommandTag run(Statement.Commit commit, Execution execution) {
    if (execution.control().status() == TransactionStatus.FAILED) {
      execution.control().rollback();
      return CommandTag.of("ROLLBACK");
    }
    Rollback.warnOutsideBlock(execution);
    execution.control().commit(execution.cancellation());
    return CommandTag.of("COMMIT");
  }

  @Override
  public boolean endsBlock() {
    return true;
  }
}
