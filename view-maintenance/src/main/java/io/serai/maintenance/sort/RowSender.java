package io.serai.maintenance.sort;

import io.serai.core.column.Batch;
import io.serai.core.column.BatchSink;
import io.serai.core.type.Type;
import io.serai.maintenance.state.Records;
import java.util.List;

/** Gathers output rows, one at a time, into batches. */
public final class RowSender {
  private final Batch out;
  private final BatchSink sink;

  public RowSender(List<Type> types, BatchSink sink) {
    this.out = Batch.of(types);
    this.sink = sink;
  }

  /** The batch to whose columns the next row is appended. */
  public Batch batch() {
    return out;
  }

  /** Appends a stored row to the columns {@code from} (inclusive) to {@code to} (exclusive). */
  public void append(Records records, int id, int from, int to) {
    for (int column = from; column < to; column++) {
      records.appendTo(id, column - from, out.column(column));
    }
  }

  public void endRow(long weight) {
    out.endRow(weight);
    if (out.isFull()) {
      flush();
    }
  }

  public void flush() {
    if (!out.isEmpty()) {
      sink.accept(out);
      out.clear();
    }
  }
}
