package io.serai.sql.planner.simplify;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * Gathers nested inner joins, with the filters and projections between them, into one block.
 *
 * <pre>π[g](σ[q](R × S)) ⋈[p] T = π[g, T](σ[q, p∘g](R × S × T))</pre>
 */
public final class FlattenJoinRule extends Rule<RelNode> {
  public FlattenJoinRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    Select join = node.getInputs().size() > 1 ? Select.of(node) : null;
    if (join == null) {
      return null;
    }
    boolean changed = !(node instanceof JoinBlock);
    int input = 0;
    while (input < join.inputs().size() && join.inputs().size() > 1) {
      Select inner = parts(join.inputs().get(input));
      Select flattened = inner == null ? null : join.inline(input, inner);
      if (flattened == null) {
        input++;
      } else {
        join = flattened;
        changed = true;
      }
    }
    return changed ? join.toRel() : null;
  }

  private static @Nullable Select parts(RelNode input) {
    if (input.stripped() instanceof ConstantRows constant && constant.rows().size() == 1) {
      return new Select(
          List.of(), List.of(), constant.rows().get(0).stream().map(Rexes::literal).toList());
    }
    Select select = Select.of(input);
    // What follows an aggregate is best done once for each group, if that raises no needless error.
    boolean followsAggregate =
        select != null
            && select.inputs().size() == 1
            && select.inputs().get(0).stripped() instanceof Aggregate
            && !Scalars.canFail(select.outputs());
    return followsAggregate ? null : select;
  }
}
