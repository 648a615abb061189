package io.serai.sql.planner.delta;

import io.serai.sql.planner.rel.Window;
import org.apache.calcite.rel.RelNode;

/**
 * Only the rows A whose results can see a row of ΔR change.
 *
 * <pre>Δω(R) = σ[A](ω(R + ΔR)) − σ[A](ω(R))</pre>
 *
 * <p>It keeps every row in order, with its results.
 */
public final class DeltaWindowRule extends DeltaRule<Window> {
  public DeltaWindowRule() {
    super(Window.class);
  }

  @Override
  protected RelNode changeOf(Window window) {
    return overChanges(window);
  }
}
