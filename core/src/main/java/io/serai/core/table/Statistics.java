package io.serai.core.table;

import io.serai.core.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the planner knows of a table's data. A column that is not listed is unknown. */
public record Statistics(long rows, Map<Integer, OfColumn> columns) {
  public static final Statistics EMPTY = new Statistics(0, Map.of());

  /** Estimates for one column. */
  public record OfColumn(
      double distinct, double nullFraction, @Nullable Value min, @Nullable Value max) {}
}
