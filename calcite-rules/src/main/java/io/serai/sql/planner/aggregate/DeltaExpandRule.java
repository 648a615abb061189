package io.serai.sql.planner.aggregate;

import io.serai.sql.planner.delta.DeltaRule;
import org.apache.calcite.rel.RelNode;

/**
 * Repeating rows keeps nothing.
 *
 * <pre>Δ(π₁(R) ∪ … ∪ πₙ(R)) = π₁(ΔR) ∪ … ∪ πₙ(ΔR)</pre>
 */
public final class DeltaExpandRule extends DeltaRule<Expand> {
  public DeltaExpandRule() {
    super(Expand.class);
  }

  @Override
  protected RelNode changeOf(Expand expand) {
    return overChanges(expand);
  }
}
