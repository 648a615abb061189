package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;

/**
 * A row changes its mark with its first match and after its last.
 *
 * <pre>Δmark(R, S) = ΔR × m′ + R · Δm × TRUE − R · Δm × FALSE</pre>
 */
public final class DeltaMarkRule extends DeltaMatchRule {
  public DeltaMarkRule() {
    super(MatchJoin.Kind.MARK);
  }
}
