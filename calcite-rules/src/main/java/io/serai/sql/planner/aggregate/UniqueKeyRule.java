package io.serai.sql.planner.aggregate;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Groups of one row each need no state.
 *
 * <pre>γ[k; sum(x), count(*)](R) = π[k, x, 1](R)    if k is unique in R</pre>
 */
public final class UniqueKeyRule extends Rule<Aggregate> {
  /** Of one row, these give its value or count it. */
  private static final Set<Aggregation> SIMPLE =
      Set.of(Aggregation.COUNT, Aggregation.SUM, Aggregation.MIN, Aggregation.MAX);

  public UniqueKeyRule() {
    super(Aggregate.class);
  }

  /** Whether an aggregate's groups are single rows, whose results need no accumulator. */
  public static boolean removes(Aggregate aggregate) {
    return aggregate.getGroupCount() > 0
        && aggregate.getAggCallList().stream().map(Aggregation::of).allMatch(SIMPLE::contains)
        && Constraints.isUnique(aggregate.getInput(), aggregate.getGroupSet());
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (!removes(aggregate)) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate, Select.from(aggregate.getInput()));
    List<RexNode> outputs = new ArrayList<>(grouping.keys());
    grouping.calls().forEach(call -> outputs.add(ofOneRow(call)));
    return grouping.source().withOutputs(outputs).toRel();
  }

  private static RexNode ofOneRow(Call call) {
    if (call.arguments().isEmpty()) {
      return Scalars.bigint(1);
    }
    RexNode argument = call.operand();
    return call.function() == Aggregation.COUNT
        ? Rexes.caseOf(
            Type.BIGINT, List.of(Rexes.isNull(argument), Scalars.bigint(0), Scalars.bigint(1)))
        : Scalars.cast(argument, call.type());
  }
}
