package io.serai.sql.planner.delta;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Union;

/**
 * UNION ALL adds weights, and keeps nothing.
 *
 * <pre>Δ(R ∪ S) = ΔR ∪ ΔS</pre>
 */
public final class DeltaUnionRule extends DeltaRule<Union> {
  public DeltaUnionRule() {
    super(Union.class);
  }

  @Override
  protected RelNode changeOf(Union union) {
    return overChanges(union);
  }
}
