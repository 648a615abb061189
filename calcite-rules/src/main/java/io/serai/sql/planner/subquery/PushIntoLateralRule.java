package io.serai.sql.planner.subquery;

import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A lateral query is computed only for the rows that pass the conditions on them.
 *
 * <pre>σ[p(r)](R ⧑ Q) = σ[p](R) ⧑ Q</pre>
 */
public final class PushIntoLateralRule extends Rule<RelNode> {
  public PushIntoLateralRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    if (node instanceof DependentJoin || !leadsToLateral(node)) {
      return null;
    }
    Select select = DomainSelectRule.flattened(node, PushIntoLateralRule::leadsToLateral);
    for (int input = 0; input < select.inputs().size(); input++) {
      if (select.inputs().get(input).stripped() instanceof DependentJoin join) {
        RelNode pushed = push(select, input, join);
        if (pushed != null) {
          return pushed;
        }
      }
    }
    return null;
  }

  /** Beside other inputs, a condition that can fail waits for the rows that join them. */
  private static @Nullable RelNode push(Select select, int input, DependentJoin join) {
    int offset = select.offset(input);
    ImmutableBitSet left = ImmutableBitSet.range(offset, offset + join.width());
    Conditions.Division division =
        Conditions.divide(
            select.conditions(),
            condition ->
                left.contains(Scalars.columns(condition))
                    && !Occurrence.isIn(condition)
                    && (select.inputs().size() == 1 || !Failures.canFail(condition)));
    if (division.below().isEmpty()) {
      return null;
    }
    RelNode rows = Select.filter(join.rows(), Scalars.move(division.below(), at -> at - offset));
    List<RelNode> inputs = new ArrayList<>(select.inputs());
    inputs.set(input, join.over(rows, UnaryOperator.identity()));
    return new Select(inputs, division.above(), select.outputs()).toRel();
  }

  private static boolean leadsToLateral(RelNode vertex) {
    RelNode node = vertex.stripped();
    boolean isSelect =
        node instanceof Project
            || node instanceof Filter
            || node instanceof Join
            || node instanceof JoinBlock;
    return node instanceof DependentJoin
        || (isSelect && node.getInputs().stream().anyMatch(PushIntoLateralRule::leadsToLateral));
  }
}
