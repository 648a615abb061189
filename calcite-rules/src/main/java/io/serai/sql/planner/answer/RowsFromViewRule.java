package io.serai.sql.planner.answer;

import io.serai.sql.planner.rel.Select;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A view of the same inputs, with at least the rows and the columns, takes their place. An input
 * may be a subquery of any shape, and the query may join more.
 *
 * <pre>π(σ[p ∧ q](R × S)) = π(σ[q](V × S))    where V = π′(σ[p′](R)) and p ∧ q ⇒ p′</pre>
 */
final class RowsFromViewRule extends FromViewRule {
  RowsFromViewRule(StoredAnswers answers) {
    super(answers);
  }

  @Override
  @Nullable Function<ViewShape, @Nullable RelNode> matcher(RelNode node) {
    Select query = Select.merged(node);
    // The rows of a sort must stay in their order.
    if (ViewShape.below(query) instanceof Sort) {
      return null;
    }
    Function<List<Leaf>, List<Alignment>> alignments = Alignment.finder(query);
    return view -> firstOf(alignments.apply(view.rows().leaves()), it -> from(view, it, query));
  }

  @Override
  int inputsReplaced(ViewShape view) {
    return view.rows().leaves().size();
  }

  private static @Nullable RelNode from(ViewShape view, Alignment aligned, Select query) {
    Substitution rows = Substitution.of(view, view.rows(), aligned);
    List<RexNode> outputs = rows == null ? null : rows.derive(query.outputs(), false);
    return rows == null || outputs == null ? null : rows.select(outputs).toRel();
  }
}
