package io.serai.sql.planner.keep;

import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Stores only the rows of a table that pass its conditions, and of those only what is used.
 *
 * <pre>
 * π[f(g(r), s)](σ[p(r), q(g(r), s)](R × S)) = π[f(v, s)](σ[q(v, s)](A × S))    A = π[v = g](σ[p](R))
 * </pre>
 *
 * <p>Each g is a column, or a computed value that takes less than its operands.
 */
public final class AuxiliaryRowsRule extends Rule<RelNode> {
  private final Keeping keeping;

  public AuxiliaryRowsRule(Keeping keeping) {
    super(RelNode.class);
    this.keeping = keeping;
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    Select select = Select.merged(node);
    for (int input = 0; input < select.inputs().size(); input++) {
      Extraction extraction = Extraction.of(select, input, keeping);
      if (extraction != null) {
        List<RexNode> conditions = extraction.filter(select.conditions());
        List<RexNode> outputs =
            select.outputs().stream().map(extraction::lift).map(extraction::value).toList();
        Extraction.Result result = extraction.finish(keeping);
        return new Select(result.inputs(), result.place(conditions), result.place(outputs)).toRel();
      }
    }
    return null;
  }
}
