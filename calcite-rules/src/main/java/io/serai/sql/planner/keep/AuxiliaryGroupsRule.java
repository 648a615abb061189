package io.serai.sql.planner.keep;

import io.serai.core.type.Kind;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.Keeping;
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
 * Below an aggregate, stores a table's group keys in place of their operands. A bag counts equal
 * rows, so that is one stored row for each group and each value of the other arguments.
 *
 * <pre>
 * γ[g(r); count(*), min(x)](R ⋈[k] S) = γ[v; count(*), min(x)](A ⋈[k] S)    A = π[k, v = g, x](R)
 * </pre>
 */
public final class AuxiliaryGroupsRule extends Rule<Aggregate> {
  private final Keeping keeping;

  public AuxiliaryGroupsRule(Keeping keeping) {
    super(Aggregate.class);
    this.keeping = keeping;
  }

  @Override
  protected @Nullable RelNode rewrite(Aggregate aggregate) {
    Grouping grouping = Grouping.of(aggregate);
    Select source = grouping.source();
    for (int input = 0; input < source.inputs().size(); input++) {
      Extraction extraction = Extraction.of(source, input, keeping);
      if (extraction != null) {
        return overBag(grouping, extraction);
      }
    }
    return null;
  }

  private RelNode overBag(Grouping grouping, Extraction extraction) {
    List<RexNode> conditions = extraction.filter(grouping.source().conditions());
    List<RexNode> keys =
        grouping.keys().stream().map(extraction::lift).map(extraction::key).toList();
    List<Call> calls = new ArrayList<>();
    for (Call call : grouping.calls()) {
      calls.add(
          onlyWhetherNull(call, grouping.source())
              .map(it -> extraction.value(extraction.lift(it))));
    }
    Extraction.Result result = extraction.finish(keeping);
    return new Grouping(
            new Select(result.inputs(), result.place(conditions), List.of()),
            result.place(keys),
            calls.stream().map(call -> call.map(result.place())).toList())
        .toRel();
  }

  /** A count needs no more of its argument. */
  private static Call onlyWhetherNull(Call call, Select source) {
    if (call.function() != Aggregation.COUNT || call.distinct() || call.arguments().size() != 1) {
      return call;
    }
    if (Addends.countsAll(call, source)) {
      return Call.COUNT_ROWS;
    }
    List<RexNode> presence = List.of(Rexes.isNull(call.operand()), Scalars.UNKNOWN, Scalars.TRUE);
    return RelTypes.typeOf(call.operand()).kind() == Kind.BOOLEAN
        ? call
        : Call.of(Aggregation.COUNT, Rexes.caseOf(Type.BOOLEAN, presence));
  }
}
