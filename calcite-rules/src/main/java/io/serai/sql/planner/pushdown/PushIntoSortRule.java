package io.serai.sql.planner.pushdown;

import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Sorts only the rows that are wanted, unless LIMIT or OFFSET counts the others.
 *
 * <pre>σ(ORDER BY (R)) = ORDER BY (σ(R))</pre>
 */
public final class PushIntoSortRule extends PushFilterRule<Sort> {
  public PushIntoSortRule() {
    super(Sort.class);
  }

  @Override
  boolean commutes(Sort sort, ImmutableBitSet columns) {
    return sort.fetch == null && sort.offset == null;
  }
}
