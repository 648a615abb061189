package io.serai.sql.planner.rel;

import java.util.function.BiPredicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A node that proves its own {@link Constraints}. A false answer means "not known". */
public interface Constrained {
  /**
   * Whether no two of its rows agree in these columns.
   *
   * @param isUnique answers the same question of an input
   */
  boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique);

  boolean isNotNull(int column);
}
