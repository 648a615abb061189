package io.serai.sql.planner.time;

import io.serai.sql.algebra.Aggregation;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Grouping;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join with one row would send all rows anew whenever that row changes. Where it is only compared
 * with, just those rows need be sent whose answer changes.
 *
 * <pre>
 * π[f(r, r.k &lt; s.b)](R × S) = π[f(r, m)](mark[k &lt; b AS m](R, S))    if S has at most one row
 * </pre>
 */
public final class MovingBoundRule extends Rule<JoinBlock> {
  public MovingBoundRule() {
    super(JoinBlock.class);
  }

  /** {@code key comparison bound}, where only the bound reads the one-row input. */
  private record Use(RexNode written, RexNode key, Comparison comparison, RexNode bound) {}

  @Override
  protected @Nullable RelNode rewrite(JoinBlock block) {
    Select join = block.select();
    List<RexNode> all = new ArrayList<>(join.conditions());
    all.addAll(join.outputs());
    for (int single = 0; single < join.inputs().size(); single++) {
      List<Use> uses = new ArrayList<>();
      if (collect(all, join.columnsOf(single), uses)
          && !uses.isEmpty()
          && Constraints.hasAtMostOneRow(join.inputs().get(single))) {
        Use use = uses.get(0);
        int guards = join.conditions().indexOf(use.written());
        if (guards >= 0 || Eager.isSafe(use.written())) {
          return mark(join, single, use, guards, uses.size() == 1);
        }
      }
    }
    return null;
  }

  /** False if some columns are read in any other way. */
  private static boolean collect(List<RexNode> expressions, ImmutableBitSet own, List<Use> uses) {
    for (RexNode expression : expressions) {
      Use use = useOf(expression, own);
      if (use != null) {
        uses.add(use);
      } else if (Scalars.columns(expression).intersects(own)
          && (Scalars.operands(expression).isEmpty()
              || !collect(Scalars.operands(expression), own, uses))) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Use useOf(RexNode expression, ImmutableBitSet own) {
    Comparison comparison = Comparison.of(expression.getKind());
    if (comparison == null || comparison == comparison.mirrored()) {
      return null;
    }
    List<RexNode> sides = Scalars.operands(expression);
    for (int side = 0; side < 2; side++) {
      ImmutableBitSet key = Scalars.columns(sides.get(side));
      ImmutableBitSet bound = Scalars.columns(sides.get(1 - side));
      if (!key.isEmpty() && !key.intersects(own) && !bound.isEmpty() && own.contains(bound)) {
        Comparison fromKey = side == 0 ? comparison : comparison.mirrored();
        return new Use(expression, sides.get(side), fromKey, sides.get(1 - side));
      }
    }
    return null;
  }

  /** Marks the key's own input if it can, and otherwise the join of all others. */
  private static RelNode mark(Select join, int single, Use use, int guards, boolean isLastUse) {
    int holder = join.onlyInputOf(use.key());
    boolean isPushed = holder >= 0 && guards >= 0 && Eager.isSafe(use.written());
    long marked = isPushed ? 1L << holder : ~(1L << single);
    List<RelNode> inner = new ArrayList<>();
    List<RelNode> outer = new ArrayList<>();
    ImmutableBitSet.Builder innerColumns = ImmutableBitSet.builder();
    ImmutableBitSet.Builder outerColumns = ImmutableBitSet.builder();
    for (int i = 0; i < join.inputs().size(); i++) {
      boolean isInner = (marked >>> i & 1) != 0;
      if (isInner || i != single || !isLastUse) {
        (isInner ? inner : outer).add(join.inputs().get(i));
        (isInner ? innerColumns : outerColumns).addAll(join.columnsOf(i));
      }
    }
    ImmutableBitSet below = innerColumns.build();
    ImmutableBitSet beside = outerColumns.build();

    List<RexNode> before = new ArrayList<>();
    List<RexNode> after = new ArrayList<>();
    for (RexNode condition : join.conditions()) {
      boolean keepsOrder = !Scalars.canFail(condition) || (after.isEmpty() && !isPushed);
      (keepsOrder && below.contains(Scalars.columns(condition)) ? before : after).add(condition);
    }
    Select rows = new Select(inner, Scalars.move(before, below::indexOf), List.of());
    List<RexNode> keyed = rows.columns();
    keyed.add(Scalars.move(use.key(), below::indexOf));
    RelNode input = rows.withOutputs(keyed).toRel();
    int key = keyed.size() - 1;
    outer.add(
        0,
        new MovingBound(input, List.of(), key, use.comparison(), bound(join, single, use, input)));

    // The mark stands in as a column past all others until every column has its new place.
    int spare = join.offset(join.inputs().size());
    RexNode mark = Rexes.column(spare, RelTypes.typeOf(use.written()));
    IntUnaryOperator place =
        at ->
            at == spare
                ? key + 1
                : below.get(at) ? below.indexOf(at) : key + 2 + beside.indexOf(at);
    return new Select(
            outer,
            Scalars.move(Scalars.replace(after, use.written(), mark), place),
            Scalars.move(Scalars.replace(join.outputs(), use.written(), mark), place))
        .toRel();
  }

  /** One that can fail is worked out only while there is a row to compare with it. */
  private static RelNode bound(Select join, int single, Use use, RelNode rows) {
    RelNode source = join.inputs().get(single);
    List<RexNode> value = List.of(join.within(single, use.bound()));
    if (Eager.isSafe(use.bound())) {
      return Select.from(source).withOutputs(value).toRel();
    }
    // This counts every row, and reads the same of it as the comparison, so both share one plan.
    RexNode key = Rexes.isNull(Rexes.column(rows, rows.getRowType().getFieldCount() - 1));
    RelNode count =
        new Grouping(
                Select.from(rows), List.of(), List.of(Grouping.Call.of(Aggregation.COUNT, key)))
            .toRel();
    RexNode any = Rexes.compare(Comparison.GREATER, Rexes.column(count, 0), Scalars.bigint(0));
    return new Select(List.of(source, Select.filter(count, List.of(any))), List.of(), value)
        .toRel();
  }
}
