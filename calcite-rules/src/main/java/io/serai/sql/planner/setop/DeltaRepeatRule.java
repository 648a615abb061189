package io.serai.sql.planner.setop;

import io.serai.sql.planner.delta.DeltaRule;
import org.apache.calcite.rel.RelNode;

/**
 * Repeating is linear, and keeps nothing.
 *
 * <pre>Δrepeat(R) = repeat(ΔR)</pre>
 */
public final class DeltaRepeatRule extends DeltaRule<Repeat> {
  public DeltaRepeatRule() {
    super(Repeat.class);
  }

  @Override
  protected RelNode changeOf(Repeat repeat) {
    return overChanges(repeat);
  }
}
