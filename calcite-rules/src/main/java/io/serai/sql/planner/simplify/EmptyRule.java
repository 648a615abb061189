package io.serai.sql.planner.simplify;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Rels;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.jspecify.annotations.Nullable;

/**
 * Reads nothing for what can have no rows.
 *
 * <pre>σ[FALSE](R) = LIMIT 0 (R) = ∅ ⋈ R = γ[k](∅) = ∅        R ∪ ∅ = R</pre>
 */
public final class EmptyRule extends Rule<RelNode> {
  public EmptyRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    List<RelNode> inputs = node.getInputs();
    if (!inputs.isEmpty() && inputs.stream().anyMatch(EmptyRule::isEmpty)) {
      if (node instanceof Union) {
        List<RelNode> rest = inputs.stream().filter(input -> !isEmpty(input)).toList();
        return rest.isEmpty() ? Select.emptyLike(node) : Rels.union(rest);
      }
      if (Select.of(node) != null
          || (node instanceof Aggregate aggregate && aggregate.getGroupCount() > 0)) {
        return Select.emptyLike(node);
      }
    }
    return rejectsAll(node) ? Select.emptyLike(node) : null;
  }

  private static boolean rejectsAll(RelNode node) {
    if (node instanceof Sort sort) {
      return Long.valueOf(0).equals(Rels.countOf(sort.fetch));
    }
    Select select = Select.of(node);
    if (select == null) {
      return false;
    }
    Scalars.requireKnown(select.conditions());
    return select.conditions().contains(Scalars.FALSE)
        || select.conditions().contains(Scalars.UNKNOWN);
  }

  private static boolean isEmpty(RelNode node) {
    return node.stripped() instanceof ConstantRows constant && constant.rows().isEmpty();
  }
}
