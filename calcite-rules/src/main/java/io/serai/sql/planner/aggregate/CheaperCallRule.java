package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * Drops what cannot change a call's result.
 *
 * <pre>count(x) = count(*) if x is never NULL        min(DISTINCT x) = min(x)</pre>
 */
public final class CheaperCallRule extends Rule<Aggregate> {
  public CheaperCallRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    Grouping grouping = Grouping.of(aggregate);
    List<Call> calls =
        grouping.calls().stream().map(call -> cheaper(grouping.source(), call)).toList();
    return calls.equals(grouping.calls())
        ? null
        : new Grouping(grouping.source(), grouping.keys(), calls).toRel();
  }

  private static Call cheaper(Select source, Call call) {
    if (call.function() == Aggregation.MIN || call.function() == Aggregation.MAX) {
      return call.withDistinct(false);
    }
    boolean countsEveryRow =
        call.function() == Aggregation.COUNT
            && !call.distinct()
            && call.arguments().size() == 1
            && !Scalars.canFail(call.operand())
            && Constraints.isNotNull(source, call.operand());
    return countsEveryRow ? Call.COUNT_ROWS : call;
  }
}
