package io.serai.sql.planner.pushdown;

import io.serai.sql.planner.rel.Unnest;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Expands only the rows that are wanted, if the condition reads none of the functions' columns.
 *
 * <pre>σ(unnest(R)) = unnest(σ(R))</pre>
 */
public final class PushIntoUnnestRule extends PushFilterRule<Unnest> {
  public PushIntoUnnestRule() {
    super(Unnest.class);
  }

  @Override
  boolean commutes(Unnest expand, ImmutableBitSet columns) {
    return columns.length() <= expand.passed();
  }
}
