package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.ConstantRows;
import io.serai.sql.algebra.Separable;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A lateral query that reads no table and treats each row by itself, as a function in FROM does,
 * needs no join: the rows are their own domain, duplicates and all.
 *
 * <pre>R ⧑ f(unit) = f(R)</pre>
 */
public final class RowWiseRule extends Rule<DependentJoin> {
  public RowWiseRule() {
    super(DependentJoin.class);
  }

  @Override
  protected @Nullable RelNode rewrite(DependentJoin join) {
    if (join.kind() != null || !isRowWise(join.query())) {
      return null;
    }
    return new DomainJoin(
        join.rows(),
        join.query(),
        new DomainJoin.Terms(join.arguments(), ImmutableBitSet.of(), true));
  }

  private static boolean isRowWise(RelNode node) {
    boolean own =
        node instanceof Project
            || node instanceof Filter
            || node instanceof Union
            || node instanceof ConstantRows
            || (node instanceof Separable operator && operator.isRowWise());
    return own && node.getInputs().stream().allMatch(RowWiseRule::isRowWise);
  }
}
