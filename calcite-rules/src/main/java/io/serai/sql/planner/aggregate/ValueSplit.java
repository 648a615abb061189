package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Feeds one call a row for each of its distinct arguments, and the others every row as before.
 *
 * <pre>γ[k; f(x), g(y)](R) = γ[k; f′(x), g(y)](π[k, x, NULL](γ[k, x](R)) ∪ π[k, NULL, y](R))</pre>
 */
final class ValueSplit {
  private ValueSplit() {}

  /**
   * The same groups and results.
   *
   * @param overValues makes f′ over the columns of γ[k, x], given f with its arguments there
   */
  static RelNode of(
      Grouping grouping, Call moved, BiFunction<Call, Grouping.Builder, Call> overValues) {
    List<RexNode> keys = new ArrayList<>(grouping.keys());
    keys.addAll(moved.arguments());
    Grouping.Builder values = new Grouping.Builder(grouping.source(), keys);
    List<RexNode> once = new ArrayList<>(grouping.keys().stream().map(values::key).toList());
    List<RexNode> every = new ArrayList<>(grouping.keys());
    List<Call> calls = new ArrayList<>();
    for (Call call : grouping.calls()) {
      boolean moves = call.equals(moved);
      Call fed = moves ? overValues.apply(call.map(values::key), values) : call.withAnArgument();
      calls.add(
          fed.map(
              argument -> {
                RexNode none = Scalars.nullOf(RelTypes.typeOf(argument));
                once.add(moves ? argument : none);
                every.add(moves ? none : argument);
                return Rexes.column(once.size() - 1, RelTypes.typeOf(argument));
              }));
    }
    List<RelNode> inputs = new ArrayList<>(List.of(values.build(once)));
    if (!grouping.calls().stream().allMatch(moved::equals)) {
      inputs.add(grouping.source().withOutputs(every).toRel());
    }
    Select both = Select.from(Rels.union(inputs));
    return new Grouping(both, both.outputs().subList(0, grouping.keys().size()), calls).toRel();
  }
}
