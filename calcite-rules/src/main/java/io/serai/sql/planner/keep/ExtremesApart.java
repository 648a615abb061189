package io.serai.sql.planner.keep;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/**
 * Keeps an aggregate's extremes in one table, and its totals and the forms of its keys in another.
 * Stored results then follow any change that leaves the extremes.
 *
 * <pre>
 * γ[g; min(x), sum(y)](R) = γ[c; min(x)](R) ⋈[c] γ[g; sum(y)](R)    where c = canonical(g)
 * </pre>
 *
 * <p>The join is a union that is grouped again, so that NULL meets NULL.
 */
final class ExtremesApart {
  private ExtremesApart() {}

  /** Whether there are extremes and totals, and one row of results is not enough to follow them. */
  static boolean pays(Grouping grouping) {
    List<Call> others = others(grouping);
    return others.size() < grouping.calls().size()
        && others.stream().allMatch(DistinctPairs::addsUp)
        && (grouping.keys().stream().anyMatch(ExtremesApart::hasVariants)
            || others.stream()
                .anyMatch(it -> it.distinct() || (Addends.isSum(it) && hasVariants(it.operand()))));
  }

  /** Whether an aggregate only brings together what a view's own kept tables hold. */
  static boolean rejoins(Aggregate aggregate) {
    return !OwnState.mayKeep(aggregate)
        && Select.merged(aggregate.getInput()).inputs().get(0) instanceof Union;
  }

  static RelNode of(Grouping grouping, OwnState state) {
    int keys = grouping.keys().size();
    List<Call> others = others(grouping);
    List<Call> extremes = grouping.calls().stream().filter(ExtremesApart::isExtreme).toList();
    Select totals =
        Select.from(
            state.totals(
                DistinctPairs.of(new Grouping(grouping.source(), grouping.keys(), others))));
    Select results =
        Select.from(
            state.rows(
                new Grouping(grouping.source(), canonical(grouping.keys()), extremes).toRel()));

    Branches branches = new Branches(keys);
    List<RexNode> shown = totals.outputs().subList(0, keys);
    UnaryOperator<RexNode> ofTotals = branches.add(totals.withOutputs(canonical(shown)));
    UnaryOperator<RexNode> ofResults =
        branches.add(results.withOutputs(results.outputs().subList(0, keys)));
    List<RexNode> columns = new ArrayList<>();
    shown.stream().filter(ExtremesApart::hasVariants).map(ofTotals).forEach(columns::add);
    for (Call call : grouping.calls()) {
      columns.add(
          isExtreme(call)
              ? ofResults.apply(results.outputs().get(keys + extremes.indexOf(call)))
              : ofTotals.apply(totals.outputs().get(keys + others.indexOf(call))));
    }
    return rejoined(branches.grouped(List.of()), columns);
  }

  /**
   * @param columns the shown form of each key that has variants, and then the results
   */
  private static RelNode rejoined(Grouping union, List<RexNode> columns) {
    Grouping.Builder groups = union.builder();
    // A group has at most one value in each of these columns.
    List<RexNode> outputs = new ArrayList<>();
    columns.forEach(it -> outputs.add(groups.add(Call.keepingType(Aggregation.MIN, it))));
    for (int at = 0; at < union.keys().size(); at++) {
      RexNode key = union.keys().get(at);
      if (!hasVariants(key)) {
        outputs.add(at, groups.key(key));
      }
    }
    return groups.build(outputs);
  }

  private static List<Call> others(Grouping grouping) {
    return grouping.calls().stream().filter(call -> !isExtreme(call)).toList();
  }

  private static boolean isExtreme(Call call) {
    return call.function() == Aggregation.MIN || call.function() == Aggregation.MAX;
  }

  private static boolean hasVariants(RexNode value) {
    return Keys.hasVariants(RelTypes.typeOf(value));
  }

  private static List<RexNode> canonical(List<RexNode> keys) {
    return keys.stream().map(Keys::canonical).toList();
  }
}
