package io.serai.sql.planner.time;

import io.serai.sql.planner.delta.DeltaRule;
import org.apache.calcite.rel.RelNode;

/**
 * Changed rows are marked by the old bound, and then the rows that the bound has passed anew.
 *
 * <pre>ΔM(R, b) = M(ΔR, b) + M(B, b′) − M(B, b)    where B = σ[key between b and b′](R′)</pre>
 */
public final class DeltaMovingBoundRule extends DeltaRule<MovingBound> {
  public DeltaMovingBoundRule() {
    super(MovingBound.class);
  }

  @Override
  protected RelNode changeOf(MovingBound node) {
    return overChanges(node);
  }
}
