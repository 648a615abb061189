package io.serai.sql.planner.keep;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/**
 * Turns counts and sums of distinct values into plain ones, over the pairs of a group and a value.
 * A change then needs only the old rows of its own pairs.
 *
 * <pre>
 * γ[g; count(DISTINCT x), sum(y)](R)
 *   = γ[g; count(x), sum(y)](π[g, x, NULL](γ[g, x](σ[x IS NOT NULL](R))) ∪ π[g, NULL, y](R))
 * </pre>
 */
final class DistinctPairs {
  private DistinctPairs() {}

  /** Whether a call is a count or a sum, with or without DISTINCT. */
  static boolean addsUp(Call call) {
    return Addends.addsUp(call.withDistinct(false));
  }

  /** The same groups and results, from calls that have no DISTINCT. */
  static Grouping of(Grouping grouping) {
    if (grouping.calls().stream().noneMatch(Call::distinct)) {
      return grouping;
    }
    Branches branches = new Branches(grouping.keys().size());
    UnaryOperator<RexNode> ofEveryRow =
        needsEveryRow(grouping)
            ? branches.add(grouping.source().withOutputs(grouping.keys()))
            : UnaryOperator.identity();
    Map<RexNode, RexNode> once = new HashMap<>();
    UnaryOperator<RexNode> ofPairs =
        value -> once.computeIfAbsent(value, it -> addPairs(grouping, it, branches));
    List<Call> calls = new ArrayList<>();
    for (Call call : grouping.calls()) {
      calls.add(
          call.withAnArgument().map(call.distinct() ? ofPairs : ofEveryRow).withDistinct(false));
    }
    return branches.grouped(calls);
  }

  /** For another call, or for a group whose values are all NULL, and which so has no pair. */
  private static boolean needsEveryRow(Grouping grouping) {
    return !grouping.calls().stream().allMatch(Call::distinct)
        || (!grouping.keys().isEmpty()
            && grouping.calls().stream().noneMatch(it -> Addends.countsAll(it, grouping.source())));
  }

  private static RexNode addPairs(Grouping grouping, RexNode value, Branches branches) {
    Select source = grouping.source();
    List<RexNode> conditions = new ArrayList<>(source.conditions());
    if (!Constraints.isNotNull(source, value)) {
      conditions.add(Rexes.not(Rexes.isNull(value)));
    }
    List<RexNode> keys = new ArrayList<>(grouping.keys());
    keys.add(value);
    Grouping.Builder pairs = new Grouping.Builder(source.withConditions(conditions), keys);
    List<RexNode> groups = grouping.keys().stream().map(pairs::key).toList();
    return branches.add(Select.from(pairs.build()).withOutputs(groups)).apply(pairs.key(value));
  }
}
