package io.serai.sql.planner.cost;

import io.serai.core.table.Statistics.OfColumn;
import java.util.List;

/**
 * What a node is expected to hold.
 *
 * @param columns a column's distinct values are those that it draws from, so a filter on another
 *     column leaves their number as it is
 */
public record Estimate(double rows, List<OfColumn> columns) {
  /** A column of which nothing is known. */
  public static final OfColumn UNKNOWN = drawnFrom(20);

  /** Keeps products of many factors finite, and quotients defined. */
  static double clamp(double rows) {
    return Math.max(1e-3, Math.min(1e100, rows));
  }

  public static OfColumn drawnFrom(double distinct) {
    return new OfColumn(Math.max(1, distinct), 0, null, null);
  }

  public Estimate {
    rows = clamp(rows);
  }
}
