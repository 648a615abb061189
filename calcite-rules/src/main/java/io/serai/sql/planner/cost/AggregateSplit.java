package io.serai.sql.planner.cost;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Splits sums and counts over a join into parts over some of its inputs, and their totals. */
final class AggregateSplit {
  private AggregateSplit() {}

  /**
   * The same groups in two steps, or null if the parts cannot be grouped.
   *
   * @param early the inputs that are aggregated before the others are joined
   */
  static @Nullable RelNode of(Grouping grouping, long early) {
    Select join = grouping.source();
    List<RelNode> earlyInputs = new ArrayList<>();
    List<RelNode> lateInputs = new ArrayList<>();
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    for (int input = 0; input < join.inputs().size(); input++) {
      boolean isEarly = (early >> input & 1) != 0;
      (isEarly ? earlyInputs : lateInputs).add(join.inputs().get(input));
      columns.addAll(isEarly ? join.columnsOf(input) : ImmutableBitSet.of());
    }
    ImmutableBitSet earlyColumns = columns.build();
    List<RexNode> below = new ArrayList<>();
    List<RexNode> above = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      boolean isEarly = (join.inputsOf(condition) & ~early) == 0 && !Scalars.canFail(condition);
      (isEarly ? below : above).add(condition);
    }

    // The parts are grouped by all that is used of them later.
    ImmutableBitSet kept =
        Scalars.columns(above).union(Scalars.columns(grouping.keys())).intersect(earlyColumns);
    List<RexNode> keys =
        Scalars.move(
            kept.asList().stream().map(join.columns()::get).toList(), earlyColumns::indexOf);
    if (keys.isEmpty() || keys.stream().map(RelTypes::typeOf).anyMatch(Keys::hasVariants)) {
      return null;
    }
    Grouping.Builder parts =
        new Grouping.Builder(
            new Select(earlyInputs, Scalars.move(below, earlyColumns::indexOf), List.of()), keys);
    List<RexNode> partials = new ArrayList<>();
    for (Call call : grouping.calls()) {
      partials.add(parts.add(call.map(it -> Scalars.move(it, earlyColumns::indexOf))));
    }
    lateInputs.add(0, parts.build());

    int width = lateInputs.get(0).getRowType().getFieldCount();
    ImmutableBitSet lateColumns = ImmutableBitSet.range(join.columns().size()).except(earlyColumns);
    IntUnaryOperator position =
        column -> kept.get(column) ? kept.indexOf(column) : width + lateColumns.indexOf(column);
    Grouping.Builder totals =
        new Grouping.Builder(
            new Select(lateInputs, Scalars.move(above, position), List.of()),
            Scalars.move(grouping.keys(), position));
    return totals.build(
        call -> totals.total(call, partials.get(grouping.calls().indexOf(call))), grouping.calls());
  }
}
