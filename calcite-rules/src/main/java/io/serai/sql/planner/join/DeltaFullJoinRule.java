package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;

/**
 * Each side is padded as the left side of a left join is.
 *
 * <pre>Δ(R ⟗ S) = Δ(R ⟕ S) + NULL × (ΔS · (1 − m′) − S · Δm)</pre>
 */
public final class DeltaFullJoinRule extends DeltaMatchRule {
  public DeltaFullJoinRule() {
    super(MatchJoin.Kind.FULL);
  }
}
