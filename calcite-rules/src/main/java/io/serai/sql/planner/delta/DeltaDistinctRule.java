package io.serai.sql.planner.delta;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * A row comes when its weight leaves zero, and goes when it returns there.
 *
 * <pre>Δdistinct(R)(x) = [R(x) + ΔR(x) > 0] − [R(x) > 0]</pre>
 *
 * <p>It keeps the weight of each row, which is what a group without calls holds.
 */
public final class DeltaDistinctRule extends DeltaRule<Aggregate> {
  public DeltaDistinctRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode changeOf(Aggregate aggregate) {
    return aggregate.getAggCallList().isEmpty()
        ? DeltaAggregateRule.byCanonicalKeys(aggregate)
        : null;
  }
}
