package io.serai.sql.planner.subquery;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Makes a dependent join an ordinary one. The conditions at the top of the query become the join's.
 * What still reads outer values below them is computed once for each distinct value.
 *
 * <pre>
 * R ⧑ σ[p](Q) = R ⋈[p] Q                if Q reads no outer value
 * R ⧑ Q       = R ⋈[x ≡ d] (D ⧑ Q)      where D = distinct(π[x](R)), and NULL ≡ NULL
 * </pre>
 */
public final class DependentJoinRule extends Rule<DependentJoin> {
  public DependentJoinRule() {
    super(DependentJoin.class);
  }

  @Override
  protected RelNode rewrite(DependentJoin join) {
    Select select = DomainSelectRule.flattened(join.query(), it -> !OuterValues.of(it).isEmpty());
    List<RexNode> lifted = lifted(select);
    List<RexNode> kept = new ArrayList<>(select.conditions());
    kept.removeAll(lifted);
    boolean isLeft = join.kind() == MatchJoin.Kind.LEFT;
    List<RexNode> shown = join.kind() == null || isLeft ? select.outputs() : List.of();

    // The last column tells a match from padding.
    ImmutableBitSet used = Scalars.columns(lifted).union(Scalars.columns(shown));
    List<RexNode> columns = select.columns();
    List<RexNode> passed = new ArrayList<>(used.asList().stream().map(columns::get).toList());
    if (isLeft) {
      passed.add(Scalars.TRUE);
    }
    RelNode rest = new Select(select.inputs(), kept, passed).toRel();
    Domains.Keyed keyed = Domains.of(join, rest);
    int offset = join.width() + (keyed == null ? 0 : keyed.perValue().width());
    List<RexNode> arguments = join.guardedArguments();
    UnaryOperator<RexNode> bind =
        expression ->
            OuterValues.replace(
                Scalars.move(expression, column -> offset + used.indexOf(column)), arguments::get);

    List<RexNode> conditions = new ArrayList<>(keyed == null ? List.of() : keyed.same());
    for (RexNode condition : lifted) {
      RexNode bound = bind.apply(condition);
      conditions.add(Failures.canFail(condition) ? join.ifReached(bound) : bound);
    }
    RelNode right = keyed == null ? rest : keyed.perValue();
    MatchJoin.Kind kind = join.kind();
    RelNode joined =
        kind == null
            ? Rels.join(join.rows(), right, Rexes.and(conditions))
            : new MatchJoin(kind, join.rows(), right, conditions);
    if (kind != null && !isLeft) {
      return joined;
    }
    List<RexNode> outputs = Rexes.columns(join.rows());
    List<RexNode> isMatch = List.of(Rexes.column(offset + used.cardinality(), Type.BOOLEAN));
    for (RexNode output : shown) {
      boolean needsMatch = isLeft && !(output instanceof RexInputRef);
      outputs.add(OneRow.when(needsMatch ? isMatch : List.of(), bind.apply(output)));
    }
    return Rels.project(joined, outputs);
  }

  /**
   * The conditions on outer values that nothing below them reads, and with them all that can fail,
   * which they may guard. One with a subquery has to stay, and if it can fail so have its guards.
   */
  private static List<RexNode> lifted(Select select) {
    List<RexNode> plain = new ArrayList<>();
    ImmutableBitSet.Builder below = ImmutableBitSet.builder();
    select.inputs().forEach(input -> below.addAll(OuterValues.of(input)));
    for (RexNode condition : select.conditions()) {
      if (!Occurrence.isIn(condition)) {
        plain.add(condition);
      } else if (Failures.canFail(condition)) {
        return List.of();
      } else {
        below.addAll(OuterValues.of(condition));
      }
    }
    ImmutableBitSet deep = below.build();
    Predicate<RexNode> isShallow = condition -> !deep.contains(OuterValues.of(condition));
    return plain.stream().noneMatch(isShallow)
        ? List.of()
        : plain.stream().filter(isShallow.or(Failures::canFail)).toList();
  }
}
