package io.serai.warehouse.cursor;

import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.Names;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;

/** CLOSE. */
final class Close implements Handler<ClientStatement.Close> {
  @Override
  public CommandTag run(ClientStatement.Close close, Execution execution) {
    Names<OpenCursor> cursors = execution.objects().cursors().declared();
    if (close.cursor() == null) {
      cursors.clear();
      return CommandTag.of("CLOSE CURSOR ALL");
    }
    cursors.removeExisting(close.cursor().text());
    return CommandTag.of("CLOSE CURSOR");
  }
}
