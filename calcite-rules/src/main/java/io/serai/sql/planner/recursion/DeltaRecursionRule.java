package io.serai.sql.planner.recursion;

import io.serai.sql.planner.delta.DeltaRule;
import org.apache.calcite.rel.RelNode;

/**
 * The change of a recursion is the recursion of its body's change, taken one depth after another.
 *
 * <pre>ΔW = Δbody(ΔW, ΔR)</pre>
 */
public final class DeltaRecursionRule extends DeltaRule<Recursion> {
  public DeltaRecursionRule() {
    super(Recursion.class);
  }

  @Override
  protected RelNode changeOf(Recursion recursion) {
    return overChanges(recursion);
  }
}
