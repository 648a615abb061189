package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.planner.rel.Grouping.Call;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The groups of each of several sets of keys: all keys, NULL where a set lacks them, then the
 * result of each call. Calcite's Aggregate cannot hold a set twice, as SQL can.
 */
public final class GroupingSets extends Operator implements Separable {
  private final int keyCount;
  private final List<ImmutableBitSet> sets;
  private final List<Call> calls;

  /**
   * Groups by sets of the input's first columns.
   *
   * @param calls whose arguments are columns; those of GROUPING are keys
   */
  public GroupingSets(RelNode input, int keyCount, List<ImmutableBitSet> sets, List<Call> calls) {
    super(
        List.of(input),
        Stream.concat(
                typesOf(input).stream().limit(keyCount),
                calls.stream().map(call -> RelTypes.of(call.type())))
            .toList());
    this.keyCount = keyCount;
    this.sets = sets;
    this.calls = calls;
  }

  public List<RexNode> keys() {
    return Rexes.columns(getInput(0)).subList(0, keyCount);
  }

  List<ImmutableBitSet> sets() {
    return sets;
  }

  public List<Call> calls() {
    return calls;
  }

  @Override
  public RelNode separately(List<RelNode> inputs, int added) {
    return new GroupingSets(
        inputs.get(0),
        added + keyCount,
        sets.stream().map(set -> set.shift(added).union(ImmutableBitSet.range(added))).toList(),
        calls.stream().map(call -> call.map(it -> Scalars.move(it, at -> at + added))).toList());
  }

  @Override
  public boolean hasRowsForNoInput() {
    return sets.contains(ImmutableBitSet.of());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new GroupingSets(inputs.get(0), keyCount, sets, calls);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("keys", keyCount)
        .item("sets", sets)
        .item("calls", calls);
  }
}
