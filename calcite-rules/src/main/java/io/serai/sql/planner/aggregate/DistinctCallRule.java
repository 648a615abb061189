package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.scalar.Keys;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a call's distinct values in an aggregate of their own, where the engine's DISTINCT will not
 * do. Distinct values need not have distinct squares. And a sum must add values that occur: the
 * canonical form of 1.50 has another scale, and that of one month has days.
 *
 * <pre>
 * γ[k; f(DISTINCT x), g(y)](R) = γ[k; f(x), g(y)](π[k, x, NULL](γ[k, x](R)) ∪ π[k, NULL, y](R))
 * </pre>
 */
public final class DistinctCallRule extends Rule<Aggregate> {
  public DistinctCallRule() {
    super(Aggregate.class);
  }

  static boolean moves(Call call) {
    return call.distinct()
        && call.order().isEmpty()
        && switch (call.function()) {
          case COUNT, MIN, MAX, AVG, BOOL_AND, BOOL_OR, BIT_AND, BIT_OR, BIT_XOR ->
              call.arguments().size() > 1;
          case SUM -> Keys.hasVariants(RelTypes.typeOf(call.operand()));
          default -> true;
        };
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    if (!aggregate.containsDistinctCall()) {
      return null;
    }
    Grouping grouping = Grouping.of(aggregate);
    return grouping.calls().stream()
        .filter(DistinctCallRule::moves)
        .findFirst()
        .map(moved -> ValueSplit.of(grouping, moved, (call, values) -> call.withDistinct(false)))
        .orElse(null);
  }
}
