package io.serai.warehouse.copy;

import io.serai.core.column.Batch;
import io.serai.core.type.Type;
import java.util.List;

/** A batch of the columns that the data gives, and the line of each row. */
final class ReadRows {
  final Batch batch;
  private final long[] lines = new long[Batch.TARGET_ROWS];

  ReadRows(List<Type> types) {
    batch = Batch.of(types);
  }

  void endRow(long line) {
    lines[batch.size()] = line;
    batch.endRow(1);
  }

  long line(int row) {
    return lines[row];
  }
}
