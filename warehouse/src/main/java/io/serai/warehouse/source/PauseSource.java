package io.serai.warehouse.source;

import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** ALTER SOURCE … PAUSE. It lasts through a restart. */
record PauseSource(Sources sources) implements Handler<Statement.PauseSource> {
  @Override
  public CommandTag run(Statement.PauseSource pause, Execution execution) {
    sources.toAlter(pause.source().text(), execution).pause(execution.cancellation());
    return Sources.ALTERED;
  }
}
