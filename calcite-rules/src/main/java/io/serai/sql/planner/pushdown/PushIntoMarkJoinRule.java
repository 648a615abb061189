package io.serai.sql.planner.pushdown;

import io.serai.sql.planner.rel.MarkJoin;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Marks only the rows that are wanted.
 *
 * <pre>σ[p(R)](mark(R, Q)) = mark(σ[p](R), Q)</pre>
 */
public final class PushIntoMarkJoinRule extends PushFilterRule<MarkJoin> {
  public PushIntoMarkJoinRule() {
    super(MarkJoin.class);
  }

  @Override
  boolean commutes(MarkJoin join, ImmutableBitSet columns) {
    return !columns.get(join.mark());
  }
}
