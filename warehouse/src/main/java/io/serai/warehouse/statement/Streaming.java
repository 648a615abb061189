package io.serai.warehouse.statement;

import io.serai.core.column.Batch;
import io.serai.sql.syntax.Statement;
import io.serai.warehouse.CommandTag;

/** A statement whose rows are pulled, so that it can wait in a cursor without a thread. */
public interface Streaming<S extends Statement> extends Handler<S> {
  RowSource open(S statement, Execution execution);

  @Override
  default CommandTag run(S statement, Execution execution) {
    try (RowSource source = open(statement, execution)) {
      execution.sink().columns(source.columns());
      while (!execution.sink().isSatisfied()) {
        Batch rows = source.next(execution, true);
        if (rows == null) {
          break;
        }
        execution.sink().rows(rows);
      }
      return source.tag();
    }
  }
}
