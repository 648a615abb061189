package io.serai.warehouse.copy;

import io.serai.core.column.Batch;

/** Writes rows in one of COPY's formats. */
interface RowWriter {
  void write(Batch rows, int row);

  void finish();
}
