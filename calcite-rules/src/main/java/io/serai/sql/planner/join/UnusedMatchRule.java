package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Drops a join that gives each left row once, if nothing reads what it adds.
 *
 * <pre>π[R](R ⟕[k] S) = R    if k is unique in S        π[R](mark(R, S)) = R</pre>
 */
public final class UnusedMatchRule extends SelectRule {
  @Override
  protected @Nullable Select rewrite(Select select) {
    List<RelNode> inputs = new ArrayList<>(select.inputs());
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i).stripped() instanceof MatchJoin join && isUnused(select, i, join)) {
        inputs.set(i, Select.from(join.left()).withOutputs(join.unmatched()).toRel());
      }
    }
    return new Select(inputs, select.conditions(), select.outputs());
  }

  private static boolean isUnused(Select select, int input, MatchJoin join) {
    ImmutableBitSet added =
        ImmutableBitSet.range(select.offset(input) + join.leftWidth(), select.offset(input + 1));
    return !Scalars.columns(select.conditions()).intersects(added)
        && !Scalars.columns(select.outputs()).intersects(added)
        && (join.kind() == Kind.MARK || (join.kind() == Kind.LEFT && join.hasAtMostOneMatch()));
  }
}
