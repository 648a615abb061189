package io.serai.warehouse.control;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.TransactionStatus;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** BEGIN and START TRANSACTION. */
final class Begin implements Handler<Statement.Begin> {
  @Override
  public CommandTag run(Statement.Begin begin, Execution execution) {
    if (execution.control().status() == TransactionStatus.IN_BLOCK) {
      execution.warn(SqlState.ACTIVE_SQL_TRANSACTION, "there is already a transaction in progress");
    }
    SetTransaction.apply(begin.modes(), false, execution.settings());
    execution.control().begin();
    return CommandTag.of(begin.spelledStart() ? "START TRANSACTION" : "BEGIN");
  }
}
