package io.serai.sql.planner.pushdown;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Adds what an OR over several inputs demands of each one alone, so that it can be pushed there.
 *
 * <pre>(r₁ AND s₁) OR (r₂ AND s₂)  ⇒  r₁ OR r₂</pre>
 */
public final class ImpliedFilterRule extends Rule<JoinBlock> {
  public ImpliedFilterRule() {
    super(JoinBlock.class);
  }

  @Override
  protected @Nullable RelNode rewrite(JoinBlock block) {
    Select join = block.select();
    Set<RexNode> conditions = new LinkedHashSet<>(join.conditions());
    boolean added = false;
    for (RexNode condition : join.conditions()) {
      if (condition.isA(SqlKind.OR) && join.onlyInputOf(condition) < 0) {
        for (int input = 0; input < join.inputs().size(); input++) {
          RexNode implied = demandedOf(join, input, condition);
          added |= implied != null && conditions.add(implied);
        }
      }
    }
    return added ? join.withConditions(List.copyOf(conditions)).toRel() : null;
  }

  private static @Nullable RexNode demandedOf(Select join, int input, RexNode condition) {
    List<RexNode> branches = new ArrayList<>();
    for (RexNode branch : Scalars.operands(condition)) {
      List<RexNode> own =
          Conditions.conjuncts(branch).stream()
              .filter(part -> join.onlyInputOf(part) == input && !Scalars.canFail(part))
              .toList();
      if (own.isEmpty()) {
        return null;
      }
      branches.add(Rexes.and(own));
    }
    return Rexes.or(branches);
  }
}
