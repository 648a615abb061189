package io.serai.sql.planner.index;

import io.serai.sql.algebra.RelationScan;
import io.serai.sql.algebra.StoredTable;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A scan of rows that lie in the order of some columns, so that conditions on those skip rows. */
public final class OrderedScan extends RelationScan {
  /** The store skips no shorter stretch of rows. */
  private static final double ZONE_ROWS = 1024;

  private final List<Integer> order;

  /** Takes the positions of those columns. */
  public OrderedScan(RelOptCluster cluster, StoredTable stored, List<Integer> order) {
    super(cluster, stored);
    this.order = order;
  }

  /** How many rows are read to find those that meet some conditions. */
  double rowsRead(List<RexNode> conditions, Estimator estimator) {
    double all = estimator.rows(this);
    double read = all;
    double wanted = all;
    double stretches = 1;
    for (int column : order) {
      List<RexNode> own =
          conditions.stream()
              .filter(it -> Scalars.columns(it).equals(ImmutableBitSet.of(column)))
              .toList();
      double share = estimator.rows(Select.filter(this, own)) / all;
      wanted *= share;
      stretches *= Math.max(1, share * estimator.of(this).columns().get(column).distinct());
      read = Math.min(read, Math.max(wanted, stretches * ZONE_ROWS));
    }
    return read;
  }
}
