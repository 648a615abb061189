package io.serai.sql.planner.pushdown;

import io.serai.sql.planner.setop.Repeat;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Repeats only the rows that are wanted.
 *
 * <pre>σ(repeat(R)) = repeat(σ(R))</pre>
 */
public final class PushIntoRepeatRule extends PushFilterRule<Repeat> {
  public PushIntoRepeatRule() {
    super(Repeat.class);
  }

  @Override
  boolean commutes(Repeat repeat, ImmutableBitSet columns) {
    return true;
  }
}
