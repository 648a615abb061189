package io.serai.warehouse;

import io.serai.core.error.Problem;
import io.serai.core.error.SqlState;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole answer to a statement, in memory, as Java values. */
public record Result(
    CommandTag tag, List<ResultColumn> columns, List<Row> rows, List<Problem> notices)
    implements Iterable<Row> {

  /** How many rows the statement changed or returned. */
  public long count() {
    Long counted = tag.rows();
    return counted == null ? rows.size() : counted;
  }

  /** The first value of the only row. */
  public <T> @Nullable T value(Class<T> type) {
    if (rows.size() != 1) {
      throw SqlState.CARDINALITY_VIOLATION.error("expected one row, but got " + rows.size());
    }
    return type.cast(rows.get(0).get(0));
  }

  @Override
  public Iterator<Row> iterator() {
    return rows.iterator();
  }
}
