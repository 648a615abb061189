package io.serai.sql.planner.subquery;

import io.serai.sql.algebra.Separable;
import io.serai.sql.planner.order.ViewLimitRule;
import java.util.List;
import java.util.Objects;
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
    RelNode input = join.with(sort.getInput());
    if (sort.offset == null && sort.fetch == null) {
      return input;
    }
    Separable top = (Separable) Objects.requireNonNull(new ViewLimitRule().apply(sort));
    return top.separately(List.of(input), join.width());
  }
}
