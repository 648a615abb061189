package io.serai.warehouse;

import io.serai.core.column.Batch;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The net change of a materialized view at one timestamp.
 *
 * @param rows lent until the subscriber returns; a weight says how many copies came or, if it is
 *     negative, went
 */
public record ViewChange(long timestamp, List<ResultColumn> columns, Batch rows) {
  /** Gives each row, as Java values that may be kept, with its weight. */
  public void forEach(ObjLongConsumer<Row> action) {
    for (int row = 0; row < rows.size(); row++) {
      action.accept(Row.of(columns, rows, row), rows.weight(row));
    }
  }
}
