package io.serai.sql.planner.subquery;

import io.serai.sql.planner.rel.TopN;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/**
 * A LIMIT applies to each outer value by itself. Without one, the order means nothing.
 *
 * <pre>D ⧑ LIMIT n (Q) = top n by d (D ⧑ Q)</pre>
 */
public final class DomainSortRule extends DomainRule<Sort> {
  public DomainSortRule() {
    super(Sort.class);
  }

  @Override
  RelNode push(DomainJoin join, Sort sort) {
    return TopN.separately(sort, join.with(sort.getInput()), join.width());
  }
}
