package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A query over one row is computed on the rows that it is joined with. An aggregate has that row
 * even for outer values that have no group.
 *
 * <pre>R ⧑ γ[count, f](Q) = π[R, coalesce(count, 0), f](R ⟕[d] γ[d; count, f](D ⧑ Q))</pre>
 */
public final class OneRowRule extends Rule<DependentJoin> {
  public OneRowRule() {
    super(DependentJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(DependentJoin join) {
    boolean isLeft = join.kind() == MatchJoin.Kind.LEFT;
    Select select = join.kind() == null || isLeft ? OneRow.of(join.query()) : null;
    if (select == null) {
      return null;
    }
    UnaryOperator<RexNode> bind =
        expression ->
            OuterValues.replace(
                Scalars.move(expression, column -> column + join.width()), join.arguments()::get);
    List<RexNode> outputs = Rexes.columns(join.rows());
    (isLeft ? OneRow.padded(select) : select.outputs()).forEach(it -> outputs.add(bind.apply(it)));
    List<RexNode> conditions = isLeft ? List.of() : select.conditions().stream().map(bind).toList();
    return new Select(List.of(joined(join, select.inputs().get(0))), conditions, outputs).toRel();
  }

  private static RelNode joined(DependentJoin join, RelNode source) {
    if (!(source instanceof Aggregate aggregate)) {
      return join.rows();
    }
    Domains.Keyed keyed = Domains.of(join, aggregate.getInput());
    return keyed == null
        ? Rels.join(join.rows(), aggregate, Scalars.TRUE)
        : DomainAggregateRule.oneGroupEach(join.rows(), keyed.same(), keyed.perValue(), aggregate);
  }
}
