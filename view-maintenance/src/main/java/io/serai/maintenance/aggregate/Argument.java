package io.serai.maintenance.aggregate;

import io.serai.core.column.Batch;
import io.serai.core.column.Column;
import io.serai.core.type.Type;

/** The input column that an aggregate call reads. */
record Argument(int position, Type type) {
  Column in(Batch rows) {
    return rows.column(position);
  }
}
