package io.serai.sql.planner.order;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/**
 * A LIMIT with no order of its own takes the first rows of a sorted subquery, as in PostgreSQL.
 *
 * <pre>LIMIT (π(σ(ORDER BY o (R)))) = LIMIT (ORDER BY o (π(σ(R))))</pre>
 */
public final class LimitOfSortedRule extends Rule<Sort> {
  public LimitOfSortedRule() {
    super(Sort.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Sort limit) {
    SortedRows sorted =
        limit.getCollation().getKeys().isEmpty() ? SortedRows.of(limit.getInput()) : null;
    if (sorted == null) {
      return null;
    }
    var order = RelCollations.of(sorted.keys());
    RelNode cut = limit.copy(limit.getTraitSet().replace(order), sorted.rows(), order);
    return Select.from(cut).withOutputs(Rexes.columns(limit)).toRel();
  }
}
