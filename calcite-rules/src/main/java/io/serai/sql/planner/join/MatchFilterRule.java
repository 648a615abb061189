package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Does away with a condition that only asks whether the left row of a join below has a match. */
abstract class MatchFilterRule extends Rule<RelNode> {
  MatchFilterRule() {
    super(RelNode.class);
  }

  /** The join's rows that meet a condition on its columns; null unless it asks just that. */
  abstract @Nullable RelNode filtered(MatchJoin join, RexNode condition);

  /** The rows without a match, with all the join's columns. */
  static RelNode unmatched(MatchJoin join) {
    return Select.from(join.as(MatchJoin.Kind.ANTI)).withOutputs(join.unmatched()).toRel();
  }

  @Override
  protected final @Nullable RelNode rewrite(RelNode node) {
    Select select = Select.of(node);
    if (select == null) {
      return null;
    }
    for (RexNode condition : select.conditions()) {
      int input = select.onlyInputOf(condition);
      RelNode filtered =
          input >= 0 && select.inputs().get(input).stripped() instanceof MatchJoin join
              ? filtered(join, select.within(input, condition))
              : null;
      if (filtered != null) {
        List<RelNode> inputs = new ArrayList<>(select.inputs());
        inputs.set(input, filtered);
        List<RexNode> rest = new ArrayList<>(select.conditions());
        rest.remove(condition);
        return new Select(inputs, rest, select.outputs()).toRel();
      }
    }
    return null;
  }
}
