package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** DEALLOCATE. */
final class Deallocate implements Handler<Statement.Deallocate> {
  @Override
  public CommandTag run(Statement.Deallocate deallocate, Execution execution) {
    if (deallocate.statement() == null) {
      execution.objects().statements().clear();
      return CommandTag.of("DEALLOCATE ALL");
    }
    execution.objects().statements().removeExisting(deallocate.statement().text());
    return CommandTag.of("DEALLOCATE");
  }
}
