package io.serai.sql.planner.cost;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** What it costs to look rows up in a join's input that is not stored, beyond those found. */
@FunctionalInterface
public interface LookupCost {
  /** In fetched rows, for one batch of lookups by some of the input's columns. */
  double of(RelNode input, ImmutableBitSet key, double lookups);
}
