package io.serai.maintenance.star;

import io.serai.core.column.BatchSink;

/** Stops a computation once it has been sent too many rows. */
final class Ration {
  private long rowsLeft;

  /** What stops it. */
  static final class UsedUp extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsedUp() {
      super("too many rows for one change", null, false, false);
    }
  }

  Ration(long rows) {
    this.rowsLeft = rows;
  }

  BatchSink of(BatchSink sink) {
    return rows -> {
      rowsLeft -= rows.size();
      if (rowsLeft < 0) {
        throw new UsedUp();
      }
      sink.accept(rows);
    };
  }
}
