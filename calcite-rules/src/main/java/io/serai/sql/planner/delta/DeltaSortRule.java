package io.serai.sql.planner.delta;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/**
 * A query that runs once is a single step from empty tables, in which a change is the whole.
 *
 * <pre>Δsort(R) = sort(ΔR)    if R was empty</pre>
 */
public final class DeltaSortRule extends DeltaRule<Sort> {
  public DeltaSortRule() {
    super(Sort.class);
  }

  @Override
  protected RelNode changeOf(Sort sort) {
    return overChanges(sort);
  }
}
