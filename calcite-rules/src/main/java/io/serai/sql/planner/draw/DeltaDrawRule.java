package io.serai.sql.planner.draw;

import io.serai.sql.planner.delta.DeltaRule;
import org.apache.calcite.rel.RelNode;

/**
 * A query that runs once only adds rows, and each gets its value as it comes.
 *
 * <pre>Δ draw(R) = draw(ΔR), where ΔR ≥ 0</pre>
 */
public final class DeltaDrawRule extends DeltaRule<Draw> {
  public DeltaDrawRule() {
    super(Draw.class);
  }

  @Override
  protected RelNode changeOf(Draw draw) {
    return overChanges(draw);
  }
}
