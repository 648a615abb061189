package io.serai.sql.planner.aggregate;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.function.Functions;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An average is kept as two sums, which other calls may share.
 *
 * <pre>avg(x) = sum(x) / count(x)</pre>
 */
public final class AverageRule extends Rule<Aggregate> {
  public AverageRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (aggregate.getAggCallList().stream().noneMatch(c -> Aggregation.of(c) == Aggregation.AVG)) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    Grouping.Builder builder = grouping.builder();
    return builder.build(
        call -> call.function() == Aggregation.AVG ? quotient(builder, call) : builder.add(call),
        grouping.calls());
  }

  private static RexNode quotient(Grouping.Builder builder, Call average) {
    RexNode value = average.operand();
    if (RelTypes.typeOf(value).kind() == Kind.REAL) {
      value = Rexes.relabel(value, Type.DOUBLE);
    }
    Type type = Objects.requireNonNull(Aggregation.SUM.resultOf(RelTypes.typeOf(value)));
    RexNode sum = builder.add(new Call(Aggregation.SUM, value, average.distinct(), type));
    RexNode count =
        builder.add(new Call(Aggregation.COUNT, value, average.distinct(), Type.BIGINT));
    return Rexes.relabel(
        Exprs.toRex(Functions.average(Exprs.toExpr(sum), Exprs.toExpr(count))), average.type());
  }
}
