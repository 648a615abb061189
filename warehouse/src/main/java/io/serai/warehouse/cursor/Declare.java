package io.serai.warehouse.cursor;

import io.serai.core.error.SqlState;
import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import io.serai.warehouse.statement.Statements;

/** DECLARE. */
final class Declare implements Handler<ClientStatement.Declare> {
  private final Statements statements;

  Declare(Statements statements) {
    this.statements = statements;
  }

  @Override
  public Description describe(ClientStatement.Declare declare, Execution execution) {
    Description rows = statements.find(declare.rows().tree()).describe(execution);
    return new Description(rows.parameterTypes(), null);
  }

  @Override
  public CommandTag run(ClientStatement.Declare declare, Execution execution) {
    if (!declare.hold() && !execution.control().isShared()) {
      throw SqlState.NO_ACTIVE_SQL_TRANSACTION
          .error("DECLARE CURSOR can only be used in transaction blocks")
          .hint("Run BEGIN first, or declare the cursor WITH HOLD.");
    }
    execution.objects().cursors().open(statements.find(declare.rows().tree()), declare, execution);
    return CommandTag.of("DECLARE CURSOR");
  }
}
