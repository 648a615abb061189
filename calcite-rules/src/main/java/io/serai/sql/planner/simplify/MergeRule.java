package io.serai.sql.planner.simplify;

import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes one select of a run of filters and projections, and of a join below them. An expression is
 * then computed only where it is used, as it is after PostgreSQL pulls a subquery up.
 *
 * <pre>π[f](σ[p](π[g](σ[q](R)))) = π[f∘g](σ[q, p∘g](R))</pre>
 */
public final class MergeRule extends Rule<RelNode> {
  public MergeRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    Select select = Select.of(node);
    if (select == null) {
      return null;
    }
    Select merged = select.merged();
    boolean isIdle =
        node instanceof Project project
            && RexUtil.isIdentity(project.getProjects(), project.getInput().getRowType());
    return isIdle || !merged.inputs().equals(select.inputs()) ? merged.toRel() : null;
  }
}
