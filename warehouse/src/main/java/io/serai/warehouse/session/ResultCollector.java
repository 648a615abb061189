package io.serai.warehouse.session;

import io.serai.core.column.Batch;
import io.serai.core.error.Problem;
import io.serai.warehouse.CommandTag;
import io.serai.warehouse.Result;
import io.serai.warehouse.ResultColumn;
import io.serai.warehouse.ResultSink;
import io.serai.warehouse.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gathers the rows of a message's last statement, and the notices of all, as Java values. */
class ResultCollector implements ResultSink {
  private final List<Problem> notices = new ArrayList<>();
  private List<ResultColumn> columns = List.of();
  private List<Row> rows = new ArrayList<>();
  private Result last = new Result(CommandTag.of(""), List.of(), List.of(), List.of());

  @Override
  public void columns(List<ResultColumn> described) {
    columns = described;
  }

  @Override
  public void rows(Batch batch) {
    for (int position = 0; position < batch.size(); position++) {
      Row row = Row.of(columns, batch, position);
      for (long copy = 0; copy < batch.weight(position); copy++) {
        rows.add(row);
      }
    }
  }

  @Override
  public void notice(Problem notice) {
    notices.add(notice);
  }

  @Override
  public void completed(CommandTag tag) {
    last =
        new Result(
            tag,
            columns,
            Collections.unmodifiableList(rows),
            Collections.unmodifiableList(notices));
    columns = List.of();
    rows = new ArrayList<>();
  }

  Result result() {
    return last;
  }
}
