package io.serai.sql.planner.pushdown;

import org.apache.calcite.rel.core.Union;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Filters each branch of a union.
 *
 * <pre>σ(R ∪ S) = σ(R) ∪ σ(S)</pre>
 */
public final class PushIntoUnionRule extends PushFilterRule<Union> {
  public PushIntoUnionRule() {
    super(Union.class);
  }

  @Override
  boolean commutes(Union union, ImmutableBitSet columns) {
    return true;
  }

  @Override
  int filteredInputs(Union union) {
    return union.getInputs().size();
  }
}
