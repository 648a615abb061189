package io.serai.sql.planner.delta;

import io.serai.sql.planner.rel.TopN;
import org.apache.calcite.rel.RelNode;

/**
 * Only the partitions K that ΔR touches change, by the rows that cross an end of the cut.
 *
 * <pre>Δtop(R) = top(σ[K](R + ΔR)) − top(σ[K](R))</pre>
 *
 * <p>It keeps every row in order, since any may move up when others go.
 */
public final class DeltaTopNRule extends DeltaRule<TopN> {
  public DeltaTopNRule() {
    super(TopN.class);
  }

  @Override
  protected RelNode changeOf(TopN top) {
    return overChanges(top);
  }
}
