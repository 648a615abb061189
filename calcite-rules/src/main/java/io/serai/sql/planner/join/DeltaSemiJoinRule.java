package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;

/**
 * A row comes with its first match, and goes with its last.
 *
 * <pre>Δ(R ⋉ S) = ΔR · m′ + R · Δm</pre>
 */
public final class DeltaSemiJoinRule extends DeltaMatchRule {
  public DeltaSemiJoinRule() {
    super(MatchJoin.Kind.SEMI);
  }
}
