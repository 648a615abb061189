package io.serai.sql.planner.time;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An outer, semi or anti join cannot take the clock as a third input, so one of its sides works out
 * as much of the condition as it can.
 *
 * <pre>R ⟕[r.k = s.k ∧ r.t &gt; now()] S = π(π[*, t &gt; now() AS m](R) ⟕[r.k = s.k ∧ m] S)</pre>
 */
public final class ClockInMatchRule extends Rule<MatchJoin> {
  public ClockInMatchRule() {
    super(MatchJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    Select pairs = join.pairs();
    RexNode part = largestPart(join.conditions(), pairs);
    if (part == null) {
      return null;
    }
    int side = Math.max(0, pairs.onlyInputOf(part));
    int added = pairs.offset(side + 1);
    List<RelNode> inputs = new ArrayList<>(join.getInputs());
    List<RexNode> wider = Rexes.columns(inputs.get(side));
    wider.add(pairs.within(side, part));
    inputs.set(side, ClockJoin.of(Select.from(inputs.get(side)).withOutputs(wider)).toRel());

    RexNode moved = Scalars.move(part, at -> at < added ? at : at + 1);
    RexNode column = Rexes.column(added, RelTypes.typeOf(part));
    List<RexNode> conditions =
        Scalars.move(join.conditions(), at -> at < added ? at : at + 1).stream()
            .map(condition -> Scalars.replace(condition, moved, column))
            .toList();
    RelNode joined = join.with(inputs.get(0), inputs.get(1), conditions);
    List<RexNode> outputs = Rexes.columns(joined);
    if (side == 0 || join.kind().isOuter()) {
      outputs.remove(added);
    }
    return Select.from(joined).withOutputs(outputs).toRel();
  }

  /** What reads the time and at most one side, and may be computed for rows that match nothing. */
  private static @Nullable RexNode largestPart(List<RexNode> expressions, Select pairs) {
    for (RexNode expression : expressions) {
      if (ClockJoin.readsTime(expression)) {
        return Long.bitCount(pairs.inputsOf(expression)) <= 1 && Eager.isSafe(expression)
            ? expression
            : largestPart(Scalars.operands(expression), pairs);
      }
    }
    return null;
  }
}
