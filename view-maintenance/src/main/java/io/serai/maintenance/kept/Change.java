package io.serai.maintenance.kept;

import io.serai.core.column.Batch;
import java.util.List;

/** Rows that one of a source's transactions has added to an unkept table, or taken from it. */
record Change(long timestamp, long transaction, List<Integer> columnIds, Batch rows) {
  private static final int BYTES_FOR_A_COLUMN = 128;

  boolean has(List<Integer> wanted) {
    return columnIds.containsAll(wanted);
  }

  Batch select(List<Integer> wanted) {
    return rows.select(wanted.stream().mapToInt(columnIds::indexOf).toArray());
  }

  long bytes() {
    return rows.bytes() + BYTES_FOR_A_COLUMN * (rows.width() + 1L);
  }
}
