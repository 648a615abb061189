package io.serai.sql.planner.join;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.MatchJoin.Kind;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Pads no rows that a condition further up would drop, however deep the outer join lies.
 *
 * <pre>
 * σ[p](R ⟕ S) = σ[p](R ⋈ S)        σ[p](S ⟗ R) = σ[p](S ⟕ R)    if p rejects a row of NULLs for S
 * </pre>
 */
public final class NullRejectionRule extends Rule<RelNode> {
  public NullRejectionRule() {
    super(RelNode.class);
  }

  @Override
  protected @Nullable RelNode rewrite(RelNode node) {
    Select select = node instanceof MatchJoin join ? join.pairs() : Select.of(node);
    if (select == null || select.conditions().isEmpty()) {
      return null;
    }
    List<RelNode> inputs = new ArrayList<>(select.inputs());
    for (int i = 0; i < inputs.size(); i++) {
      int offset = select.offset(i);
      if (!(node instanceof MatchJoin join) || needsMatch(join.kind(), i)) {
        inputs.set(
            i,
            unpadded(
                inputs.get(i),
                nulls -> Nulls.areRejected(select.conditions(), nulls.shift(offset))));
      }
    }
    if (inputs.equals(select.inputs())) {
      return null;
    }
    return node instanceof MatchJoin
        ? node.copy(node.getTraitSet(), inputs)
        : new Select(inputs, select.conditions(), select.outputs()).toRel();
  }

  private static boolean needsMatch(Kind kind, int side) {
    return side == 0 ? kind == Kind.SEMI : kind != Kind.FULL;
  }

  /** The same object if nothing changes. A row is dropped if the test holds of its NULL columns. */
  private static RelNode unpadded(RelNode vertex, Predicate<ImmutableBitSet> isDropped) {
    if (vertex.stripped() instanceof MatchJoin join) {
      RelNode narrower = unpadded(join, isDropped);
      return narrower == null ? vertex : narrower;
    }
    Select select = Select.of(vertex);
    if (select == null) {
      return vertex;
    }
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : select.inputs()) {
      int offset = select.offset(inputs.size());
      inputs.add(
          unpadded(input, nulls -> isDropped.test(nullOutputs(select, nulls.shift(offset)))));
    }
    return inputs.equals(select.inputs())
        ? vertex
        : new Select(inputs, select.conditions(), select.outputs()).toRel();
  }

  private static @Nullable RelNode unpadded(MatchJoin join, Predicate<ImmutableBitSet> isDropped) {
    Select pairs = join.pairs();
    if (join.kind().isOuter() && isDropped.test(pairs.columnsOf(1))) {
      return join.kind() == Kind.LEFT
          ? pairs.toRel()
          : MatchJoin.right(join.left(), join.right(), join.conditions());
    }
    if (join.kind() == Kind.FULL) {
      return isDropped.test(pairs.columnsOf(0)) ? join.as(Kind.LEFT) : null;
    }
    RelNode left = unpadded(join.left(), isDropped);
    return left.equals(join.left()) ? null : join.with(left, join.right(), join.conditions());
  }

  private static ImmutableBitSet nullOutputs(Select select, ImmutableBitSet nulls) {
    ImmutableBitSet.Builder outputs = ImmutableBitSet.builder();
    for (int i = 0; i < select.outputs().size(); i++) {
      if (Nulls.isNull(select.outputs().get(i), nulls)) {
        outputs.set(i);
      }
    }
    return outputs.build();
  }
}
