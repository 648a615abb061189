package io.serai.sql.planner.share;

import io.serai.sql.planner.delta.DeltaRule;
import org.apache.calcite.rel.RelNode;

/**
 * A part of a shared join changes as the view's own join would.
 *
 * <pre>Δ part(R) = part(ΔR)</pre>
 */
public final class DeltaSharedJoinRule extends DeltaRule<SharedJoin> {
  public DeltaSharedJoinRule() {
    super(SharedJoin.class);
  }

  @Override
  protected RelNode changeOf(SharedJoin part) {
    return overChanges(part);
  }
}
