package io.serai.sql.planner.delta;

import io.serai.sql.planner.rel.Unnest;
import org.apache.calcite.rel.RelNode;

/**
 * A function's rows depend on one input row alone, so expanding is linear and keeps nothing.
 *
 * <pre>Δ unnest(R) = unnest(ΔR)</pre>
 */
public final class DeltaUnnestRule extends DeltaRule<Unnest> {
  public DeltaUnnestRule() {
    super(Unnest.class);
  }

  @Override
  protected RelNode changeOf(Unnest expand) {
    return overChanges(expand);
  }
}
