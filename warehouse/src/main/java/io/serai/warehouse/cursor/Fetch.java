package io.serai.warehouse.cursor;

import static java.util.Objects.requireNonNull;

import io.serai.sql.syntax.ClientStatement;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.statement.Description;
import io.serai.warehouse.statement.Execution;
import io.serai.warehouse.statement.Handler;
import java.util.List;

/** FETCH and MOVE. */
final class Fetch implements Handler<ClientStatement.Fetch> {
  @Override
  public Description describe(ClientStatement.Fetch fetch, Execution execution) {
    return new Description(List.of(), fetch.move() ? null : cursor(fetch, execution).columns());
  }

  @Override
  public CommandTag run(ClientStatement.Fetch fetch, Execution execution) {
    OpenCursor cursor = cursor(fetch, execution);
    if (fetch.move()) {
      boolean stays = fetch.count() == 0 && fetch.motion() != ClientStatement.Motion.ABSOLUTE;
      long onRow = cursor.isOnRow() ? 1 : 0;
      return new CommandTag(
          "MOVE",
          stays ? onRow : cursor.move(fetch.motion(), fetch.count(), execution, rows -> {}));
    }
    ResultSink sink = execution.sink();
    if (requireNonNull(cursor.declaration()).binary()) {
      sink.preferBinary();
    }
    sink.columns(cursor.columns());
    return new CommandTag(
        "FETCH", cursor.move(fetch.motion(), fetch.count(), execution, sink::rows));
  }

  private static OpenCursor cursor(ClientStatement.Fetch fetch, Execution execution) {
    return execution.objects().cursors().declared().get(fetch.cursor().text());
  }
}
