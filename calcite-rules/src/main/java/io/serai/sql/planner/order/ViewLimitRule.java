package io.serai.sql.planner.order;

import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.TopN;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/**
 * In a materialized view, LIMIT and OFFSET are a top-N with one partition.
 *
 * <pre>LIMIT n OFFSET m (ORDER BY o (R)) = top[o, m, n](R)</pre>
 */
public final class ViewLimitRule extends Rule<Sort> {
  public ViewLimitRule() {
    super(Sort.class);
  }

  @Override
  protected RelNode rewrite(Sort sort) {
    return TopN.separately(sort, sort.getInput(), 0);
  }
}
