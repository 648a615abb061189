package io.serai.maintenance.index;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.column.Column;

/** Passes on the rows that hold the one value of a column at a position, by representation. */
record EqualRows(int position, Column value, BatchSink next) implements BatchSink {
  @Override
  public void accept(Batch rows) {
    Column tested = rows.column(position);
    int[] equal = new int[rows.size()];
    int count = 0;
    for (int row = 0; row < equal.length; row++) {
      equal[count] = row;
      count += tested.same(row, value, 0) ? 1 : 0;
    }
    if (count == equal.length) {
      next.accept(rows);
    } else if (count > 0) {
      Batch kept = Batch.of(rows.types());
      kept.gather(rows, equal, count);
      next.accept(kept);
    }
  }

  @Override
  public boolean isSatisfied() {
    return next.isSatisfied();
  }
}
