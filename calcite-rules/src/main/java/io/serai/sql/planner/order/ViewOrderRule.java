package io.serai.sql.planner.order;

import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/**
 * A materialized view stores a multiset, which is sorted when it is read.
 *
 * <pre>ORDER BY (R) = R</pre>
 */
public final class ViewOrderRule extends Rule<Sort> {
  public ViewOrderRule() {
    super(Sort.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Sort sort) {
    return sort.fetch == null && sort.offset == null ? sort.getInput() : null;
  }
}
