package io.serai.sql.planner.delta;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/**
 * A filter is linear, and keeps nothing.
 *
 * <pre>Δσ(R) = σ(ΔR)</pre>
 */
public final class DeltaFilterRule extends DeltaRule<Filter> {
  public DeltaFilterRule() {
    super(Filter.class);
  }

  @Override
  protected RelNode changeOf(Filter filter) {
    return overChanges(filter);
  }
}
