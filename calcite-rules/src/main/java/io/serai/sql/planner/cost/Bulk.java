package io.serai.sql.planner.cost;

import io.serai.sql.planner.rel.Constraints;
import org.apache.calcite.rel.RelNode;

/**
 * How much an index of some rows takes.
 *
 * @param measuredBytes the part of the bytes that is not guessed for want of statistics
 */
record Bulk(double bytes, double measuredBytes) {
  static final Bulk NONE = new Bulk(0, 0);

  /** What an index keeps for each row beside its columns, in words. */
  private static final double LINKS = 2;

  /** About the 1,000 rows below which no growth has a view planned again. */
  private static final double TINY_BYTES = 32 << 10;

  /** What a member holds whole may add a quarter to its share of the rest. */
  private static final double SHARES = 4;

  static Bulk of(double rows, double width, boolean isMeasured) {
    double bytes = rows * (width + LINKS) * Long.BYTES;
    return new Bulk(bytes, isMeasured ? bytes : 0);
  }

  /** A single row counts as nothing, however its tables grow. */
  static Bulk of(RelNode node, Estimator estimator) {
    return Constraints.hasAtMostOneRow(node)
        ? NONE
        : of(estimator.rows(node), Costs.width(node), estimator.isMeasured(node));
  }

  Bulk plus(Bulk other) {
    return new Bulk(bytes + other.bytes, measuredBytes + other.measuredBytes);
  }

  boolean isMeasured() {
    return measuredBytes >= bytes;
  }

  /**
   * Whether each member may hold all of it, beside a share of the rest. An empty table may be about
   * to get any number of rows, so it is small only beside rows that are there.
   */
  boolean isSmallBeside(Bulk rest, int members) {
    return (isMeasured() && bytes <= TINY_BYTES) || SHARES * members * bytes <= rest.measuredBytes;
  }
}
