package io.serai.sql.planner.cost;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** What it costs to look rows up in a join's input, beyond the rows that are found. */
@FunctionalInterface
public interface LookupCost {
  LookupCost NONE = (input, key) -> 0;

  /** In rows, for one batch of lookups by some of the input's columns. */
  double of(RelNode input, ImmutableBitSet key);
}
