package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A sum of distinct values that have variants must add values that occur: the canonical form of
 * 1.50 has another scale, and that of one month has days.
 *
 * <pre>
 * γ[k; sum(DISTINCT x), f(y)](R) = γ[k; sum(x), f(y)](π[k, x, NULL](γ[k, x](R)) ∪ π[k, NULL, y](R))
 * </pre>
 */
public final class DistinctSumRule extends Rule<Aggregate> {
  public DistinctSumRule() {
    super(Aggregate.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (!aggregate.containsDistinctCall()) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    return grouping.calls().stream()
        .filter(call -> call.distinct() && call.function() == Aggregation.SUM)
        .filter(call -> Keys.hasVariants(RelTypes.typeOf(call.operand())))
        .findFirst()
        .map(sum -> split(grouping, sum.operand()))
        .orElse(null);
  }

  private static RelNode split(Grouping grouping, RexNode value) {
    List<RexNode> keys = new ArrayList<>(grouping.keys());
    keys.add(value);
    Grouping.Builder distinct = new Grouping.Builder(grouping.source(), keys);
    List<RexNode> once = new ArrayList<>(grouping.keys().stream().map(distinct::key).toList());
    List<RexNode> every = new ArrayList<>(grouping.keys());
    List<Call> calls = new ArrayList<>();
    for (Call call : grouping.calls()) {
      RexNode argument = call.argument() == null ? Scalars.TRUE : call.operand();
      RexNode none = Scalars.nullOf(RelTypes.typeOf(argument));
      RexNode column = Rexes.column(every.size(), RelTypes.typeOf(argument));
      boolean moves = call.distinct() && argument.equals(value);
      once.add(moves ? distinct.key(value) : none);
      every.add(moves ? none : argument);
      calls.add(new Call(call.function(), column, call.distinct() && !moves, call.type()));
    }
    Select both =
        Select.from(
            Rels.union(
                List.of(distinct.build(once), grouping.source().withOutputs(every).toRel())));
    return new Grouping(both, both.outputs().subList(0, grouping.keys().size()), calls).toRel();
  }
}
