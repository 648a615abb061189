package io.serai.maintenance.kept;

import io.serai.core.column.Batch;

/** Takes the changes of kept tables, which are only lent. */
@FunctionalInterface
interface Writer {
  void write(long table, Batch changes);
}
