package io.serai.sql.planner.keep;

import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Exprs;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Copies;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.KeptTable;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.aggregate.Formulas;
import io.serai.sql.planner.scalar.Conditions;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The plan that turns a change of a kept table's input into the change of the table.
 *
 * <pre>ΔT = Δγ[values, forms; sums, count](ΔI + standIns(T)) − T      where T is read once</pre>
 *
 * <p>The stand-ins for a total of n rows are its sum once and its {@linkplain Addends#form form} n
 * − 1 times, so the aggregate starts as if it had seen those rows. A row with a vast addend is
 * stored by itself: then no stored sum overflows, and the error is that of the view which adds it.
 */
final class Upkeep {
  private final Contents contents;
  private final PlanNode input;
  private final PlanNode stored;

  private Upkeep(long id, Contents contents) {
    this.contents = contents;
    this.input = scan(KeptTable.INPUT, RelTypes.typesOf(contents.input()));
    this.stored = scan(id, RelTypes.typesOf(contents.stored()));
  }

  static PlanNode of(long id, Contents contents) {
    Upkeep upkeep = new Upkeep(id, contents);
    return contents.hasTotals() ? upkeep.totals() : upkeep.input;
  }

  private PlanNode totals() {
    List<RexNode> values = contents.values().stream().map(contents::value).toList();
    List<RexNode> sums = contents.addends().stream().map(contents::sum).toList();
    List<RexNode> forms = sums.stream().map(Addends::form).toList();
    List<RexNode> count = List.of(contents.count());
    List<RexNode> one = List.of(Scalars.bigint(1));
    RexNode isSeveral = Rexes.compare(Comparison.GREATER, count.get(0), one.get(0));
    List<RexNode> vast =
        contents.addends().stream()
            .filter(Addends::mayBeVast)
            .map(addend -> Addends.isVast(contents.sum(addend)))
            .toList();
    RexNode isAdded = vast.isEmpty() ? Scalars.TRUE : Rexes.not(Rexes.or(vast));
    RexNode isTotal = vast.isEmpty() ? Scalars.TRUE : Rexes.or(List.of(isSeveral, isAdded));
    List<RexNode> others = List.of(Formulas.minus(count.get(0), one.get(0)));

    PlanNode rows =
        new PlanNode.Union(
            List.of(
                compute(input, isAdded, List.of(values, forms, sums)),
                compute(stored, isTotal, List.of(values, forms, sums)),
                new Copies(compute(stored, isSeveral, List.of(values, forms, forms, others)))));
    List<PlanNode> parts = new ArrayList<>();
    parts.add(addedUp(rows));
    parts.add(new PlanNode.Negate(compute(stored, isTotal, List.of(values, sums, count))));
    if (!vast.isEmpty()) {
      parts.add(compute(input, Rexes.or(vast), List.of(values, sums, one)));
    }
    return new PlanNode.Union(parts);
  }

  /** The totals of rows that have values, forms and addends. */
  private PlanNode addedUp(PlanNode rows) {
    int values = contents.values().size();
    int keys = values + contents.addends().size();
    List<AggregateCall> calls = new ArrayList<>();
    for (int at = keys; at < rows.types().size(); at++) {
      calls.add(
          new AggregateCall(AggregateCall.Function.SUM, List.of(at), false, rows.types().get(at)));
    }
    calls.add(new AggregateCall(AggregateCall.Function.COUNT, List.of(), false, Type.BIGINT));
    PlanNode totals = new PlanNode.Aggregate(rows, ImmutableBitSet.range(keys).asList(), calls);
    List<Type> types = totals.types();
    return new PlanNode.Compute(
        totals,
        List.of(),
        IntStream.range(0, types.size())
            .filter(at -> at < values || at >= keys)
            .<Expr>mapToObj(at -> new Expr.Input(at, types.get(at)))
            .toList());
  }

  private static PlanNode compute(PlanNode rows, RexNode condition, List<List<RexNode>> outputs) {
    return new PlanNode.Compute(
        rows,
        Conditions.conjuncts(condition).stream().map(Exprs::toExpr).toList(),
        outputs.stream().flatMap(List::stream).map(Exprs::toExpr).toList());
  }

  private static PlanNode scan(long relation, List<Type> types) {
    return new PlanNode.Scan(relation, Selection.of(Layout.bag(types).columnIds()), types);
  }
}
