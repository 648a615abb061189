package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** DEALLOCATE, which some drivers send. A session holds nothing for a prepared statement. */
final class Deallocate implements Handler<Statement.Deallocate> {
  @Override
  public CommandTag run(Statement.Deallocate deallocate, Execution execution) {
    return CommandTag.of(deallocate.statement() == null ? "DEALLOCATE ALL" : "DEALLOCATE");
  }
}
