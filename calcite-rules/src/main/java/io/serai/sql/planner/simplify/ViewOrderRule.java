package io.serai.sql.planner.simplify;

import io.serai.core.error.SeraiException;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/**
 * A materialized view has no order, and cannot keep the first rows of one.
 *
 * <pre>ORDER BY (R) = R</pre>
 */
public final class ViewOrderRule extends Rule<Sort> {
  public ViewOrderRule() {
    super(Sort.class);
  }

  @Override
  protected RelNode rewrite(Sort sort) {
    if (sort.fetch != null || sort.offset != null) {
      String clause = sort.fetch != null ? "LIMIT" : "OFFSET";
      throw SeraiException.unsupported(clause + " in a materialized view")
          .hint("Leave it out of the view, and put it in the query that reads the view.");
    }
    return sort.getInput();
  }
}
