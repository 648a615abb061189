package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;

/**
 * A row goes with its first match, and returns after its last.
 *
 * <pre>Δ(R ▷ S) = ΔR · (1 − m′) − R · Δm</pre>
 */
public final class DeltaAntiJoinRule extends DeltaMatchRule {
  public DeltaAntiJoinRule() {
    super(MatchJoin.Kind.ANTI);
  }
}
