package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;

/**
 * The pairs change as in an inner join. A padded row goes with its first match, and returns after
 * its last.
 *
 * <pre>Δ(R ⟕ S) = Δ(R ⋈ S) + (ΔR · (1 − m′) − R · Δm) × NULL</pre>
 */
public final class DeltaLeftJoinRule extends DeltaMatchRule {
  public DeltaLeftJoinRule() {
    super(MatchJoin.Kind.LEFT);
  }
}
