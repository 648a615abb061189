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
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Where one set has all the keys, its groups are repeated for the other sets, and not the rows.
 *
 * <pre>
 * γ[S₁, …, Sₙ; sum(x), count(*)](R) = γ[S₁, …, Sₙ; sum(s), sum(n)](γ[k; s = sum(x), n = count(*)](R))
 * </pre>
 *
 * <p>Every call must be exactly a combination of its parts. A sum of floats is not, since each part
 * would be rounded.
 */
public final class RollUpRule extends Rule<GroupingSets> {
  public RollUpRule() {
    super(GroupingSets.class);
  }

  @Override
  protected @Nullable RelNode rewrite(GroupingSets node) {
    RelNode input = node.getInput(0);
    ImmutableBitSet all = ImmutableBitSet.range(node.keys().size());
    boolean isGrouped =
        input.stripped() instanceof Aggregate below && below.getGroupSet().equals(all);
    if (isGrouped || !node.sets().contains(all) || Constraints.isUnique(input, all)) {
      return null;
    }
    Grouping.Builder finest = new Grouping.Builder(Select.from(input), node.keys());
    List<Call> parts = new ArrayList<>();
    List<Call> totals = new ArrayList<>();
    List<RexNode> outputs = new ArrayList<>(node.keys());
    for (Call call : node.calls()) {
      outputs.add(
          Reductions.expand(
              call,
              part -> {
                parts.add(part);
                Call total = GroupingSetsRule.isMask(part) ? part : total(part, finest.add(part));
                totals.add(total);
                RexNode column = Rexes.column(all.length() + totals.size() - 1, total.type());
                return part.function() == Aggregation.COUNT
                    ? Rexes.coalesce(Type.BIGINT, List.of(column, Scalars.bigint(0)))
                    : column;
              }));
    }
    if (!parts.stream().allMatch(RollUpRule::rollsUp)) {
      return null;
    }
    RelNode sets = new GroupingSets(finest.build(), all.length(), node.sets(), totals);
    return Select.from(sets).withOutputs(outputs).toRel();
  }

  private static boolean rollsUp(Call call) {
    return switch (call.function()) {
      case GROUPING, MIN, MAX, BIT_AND, BIT_OR -> true;
      case COUNT, PRODUCT_SUM, BIT_XOR -> !call.distinct();
      case SUM -> !call.distinct() && !call.type().kind().isFloat();
      default -> false;
    };
  }

  private static Call total(Call part, RexNode column) {
    boolean isAdded =
        part.function() == Aggregation.COUNT || part.function() == Aggregation.PRODUCT_SUM;
    return Call.keepingType(isAdded ? Aggregation.SUM : part.function(), column);
  }
}
