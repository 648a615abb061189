package io.serai.core.remote;

import java.util.List;
import java.util.Map;

/**
 * A source's estimates for one table. It holds no value of any row, so it may be stored.
 *
 * @param columns by local id; one that is not listed is unknown
 * @param indexes the local ids of the leading plain columns of each index that serves any row
 */
public record TableProfile(
    long rows, long bytes, Map<Integer, OfColumn> columns, List<List<Integer>> indexes) {

  /** Estimates for one column. Its width is in bytes. */
  public record OfColumn(double distinct, double nullFraction, double width) {}
}
