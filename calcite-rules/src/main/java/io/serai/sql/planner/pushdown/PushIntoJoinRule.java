package io.serai.sql.planner.pushdown;

import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Filters an input before the join, and with it every input whose key equals the filtered column.
 *
 * <pre>σ[r.k &lt; 5](R ⋈[r.k = s.k] S) = σ[k &lt; 5](R) ⋈ σ[k &lt; 5](S)</pre>
 *
 * <p>A condition that can fail stays above, so that a row that joins nothing raises no error.
 */
public final class PushIntoJoinRule extends Rule<JoinBlock> {
  public PushIntoJoinRule() {
    super(JoinBlock.class);
  }

  @Override
  protected @Nullable RelNode rewrite(JoinBlock block) {
    Select join = block.select();
    List<RexNode> pushed = new ArrayList<>();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      (join.onlyInputOf(condition) < 0 || Scalars.canFail(condition) ? kept : pushed)
          .add(condition);
    }
    if (pushed.isEmpty()) {
      return null;
    }
    Equalities equalities = new Equalities(join);
    List.copyOf(pushed).forEach(condition -> pushed.addAll(equalities.inferred(condition)));
    List<List<RexNode>> filters = new ArrayList<>();
    join.inputs().forEach(input -> filters.add(new ArrayList<>()));
    for (RexNode condition : pushed) {
      int input = join.onlyInputOf(condition);
      filters.get(input).add(join.within(input, condition));
    }
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : join.inputs()) {
      inputs.add(Select.filter(input, filters.get(inputs.size())));
    }
    return new Select(inputs, kept, join.outputs()).toRel();
  }
}
