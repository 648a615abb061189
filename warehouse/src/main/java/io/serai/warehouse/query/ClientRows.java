package io.serai.warehouse.query;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.warehouse.statement.Execution;

/**
 * Passes a query's rows to its session's sink. A row of great weight goes in parts, because sending
 * a billion copies takes long and must be open to cancellation.
 */
public final class ClientRows implements BatchSink {
  private final Execution execution;

  public ClientRows(Execution execution) {
    this.execution = execution;
  }

  @Override
  public void accept(Batch rows) {
    long heaviest = 0;
    for (int row = 0; row < rows.size(); row++) {
      heaviest = Math.max(heaviest, rows.weight(row));
    }
    if (heaviest <= Batch.TARGET_ROWS) {
      execution.sink().rows(rows);
      return;
    }
    Batch part = Batch.of(rows.types());
    for (int row = 0; row < rows.size(); row++) {
      for (long left = rows.weight(row); left > 0 && !isSatisfied(); left -= Batch.TARGET_ROWS) {
        execution.cancellation().check();
        part.clear();
        part.append(rows, row, Math.min(left, Batch.TARGET_ROWS));
        execution.sink().rows(part);
      }
    }
  }

  @Override
  public boolean isSatisfied() {
    return execution.sink().isSatisfied();
  }
}
