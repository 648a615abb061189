package io.serai.sql.planner.delta;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;

/**
 * A projection is linear, and keeps nothing. So are its errors, which have their rows' weights.
 *
 * <pre>Δπ(R) = π(ΔR)</pre>
 */
public final class DeltaProjectRule extends DeltaRule<Project> {
  public DeltaProjectRule() {
    super(Project.class);
  }

  @Override
  protected RelNode changeOf(Project project) {
    return overChanges(project);
  }
}
