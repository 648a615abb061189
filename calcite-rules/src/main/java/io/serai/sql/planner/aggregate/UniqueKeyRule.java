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
  public UniqueKeyRule() {
    super(Aggregate.class);
  }

  /** Whether an aggregate's groups are single rows. */
  public static boolean removes(Aggregate aggregate) {
    return aggregate.getGroupCount() > 0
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
    RexNode argument = call.argument();
    if (argument == null) {
      return Scalars.bigint(1);
    }
    return call.function() == Aggregation.COUNT
        ? Rexes.caseOf(
            Type.BIGINT, List.of(Rexes.isNull(argument), Scalars.bigint(0), Scalars.bigint(1)))
        : Scalars.cast(argument, call.type());
  }
}
