package io.serai.warehouse.user;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER USER … PASSWORD. */
final class AlterPassword implements Handler<Statement.AlterPassword> {
  private static final String COMMAND = "ALTER ROLE";

  @Override
  public CommandTag run(Statement.AlterPassword alter, Execution execution) {
    execution.requireWritable(COMMAND);
    execution.transaction().define(Passwords.change(alter.user().text(), alter.password()));
    return CommandTag.of(COMMAND);
  }
}
