package io.serai.warehouse.control;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** DISCARD ALL, which connection pools send between users. */
final class DiscardAll implements Handler<Statement.DiscardAll> {
  @Override
  public CommandTag run(Statement.DiscardAll discard, Execution execution) {
    execution.standAlone("DISCARD ALL");
    execution.settings().resetAll();
    execution.objects().statements().clear();
    execution.objects().cursors().declared().clear();
    return CommandTag.of("DISCARD ALL");
  }
}
