package io.serai.sql.planner.pushdown;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A node that knows what it needs of its inputs. Below any other node, nothing is pruned. */
public interface Prunable {
  /** A node that has just the needed columns of this one, in their order. */
  RelNode prune(ImmutableBitSet needed, ColumnPruner pruner);
}
