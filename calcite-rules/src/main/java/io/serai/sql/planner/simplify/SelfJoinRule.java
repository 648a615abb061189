package io.serai.sql.planner.simplify;

import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Equalities;
import io.serai.sql.planner.rel.JoinBlock;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Keys;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A join of a relation with itself on a unique key pairs each row with itself.
 *
 * <pre>σ[p](R) ⋈[k] σ[q](R) = σ[p, q, k = k](R)    if k is unique in R</pre>
 */
public final class SelfJoinRule extends Rule<JoinBlock> {
  public SelfJoinRule() {
    super(JoinBlock.class);
  }

  @Override
  protected @Nullable RelNode rewrite(JoinBlock block) {
    Select join = block.select();
    List<Select> sides = join.inputs().stream().map(Select::merged).toList();
    for (int second = 1; second < sides.size(); second++) {
      for (int first = 0; first < second; first++) {
        if (haveOneSource(sides.get(first), sides.get(second))
            && Constraints.isUnique(
                sides.get(first).inputs().get(0), matched(join, sides, first, second))) {
          return merge(join, sides, first, second);
        }
      }
    }
    return null;
  }

  private static boolean haveOneSource(Select a, Select b) {
    return isPlain(a)
        && isPlain(b)
        && a.inputs().get(0).stripped().deepEquals(b.inputs().get(0).stripped());
  }

  private static boolean isPlain(Select side) {
    return side.inputs().size() == 1
        && !Scalars.canFail(side.conditions())
        && !Scalars.canFail(side.outputs());
  }

  /** The columns of the source on which two inputs are joined to each other. */
  private static ImmutableBitSet matched(Select join, List<Select> sides, int first, int second) {
    ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
    for (Map<Integer, RexNode> members : new Equalities(join).classes()) {
      int column = sourceColumn(join, sides, first, members);
      if (column >= 0 && column == sourceColumn(join, sides, second, members)) {
        columns.set(column);
      }
    }
    return columns.build();
  }

  private static int sourceColumn(
      Select join, List<Select> sides, int input, Map<Integer, RexNode> members) {
    return members.get(input) instanceof RexInputRef column
        ? Keys.columnOf(sides.get(input).outputs().get(column.getIndex() - join.offset(input)))
        : -1;
  }

  /** The first input takes on the second's conditions, and those of its columns that it lacks. */
  private static RelNode merge(Select join, List<Select> sides, int first, int second) {
    Select kept = sides.get(first);
    Select dropped = sides.get(second);
    List<RexNode> conditions = new ArrayList<>(kept.conditions());
    conditions.addAll(dropped.conditions());
    List<RexNode> outputs = new ArrayList<>(kept.outputs());
    dropped.outputs().stream().filter(it -> !outputs.contains(it)).forEachOrdered(outputs::add);
    List<RelNode> inputs = new ArrayList<>(join.inputs());
    inputs.remove(second);
    inputs.set(first, new Select(kept.inputs(), conditions, outputs).toRel());

    Select merged = new Select(inputs, List.of(), List.of());
    List<RexNode> columns = merged.columns();
    List<RexNode> ofFirst = columns.subList(merged.offset(first), merged.offset(first + 1));
    List<RexNode> moved = new ArrayList<>(columns.subList(0, join.offset(first + 1)));
    moved.addAll(columns.subList(merged.offset(first + 1), columns.size()));
    moved.addAll(
        join.offset(second),
        dropped.outputs().stream().map(it -> ofFirst.get(outputs.indexOf(it))).toList());
    return join.over(inputs, moved::get).toRel();
  }
}
