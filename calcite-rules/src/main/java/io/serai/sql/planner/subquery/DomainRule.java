package io.serai.sql.planner.subquery;

import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Moves a domain below the top operator of its query, if that is of some class and needs it. */
abstract class DomainRule<Q> extends Rule<DomainJoin> {
  private final Class<Q> operator;

  DomainRule(Class<Q> operator) {
    super(DomainJoin.class);
    this.operator = operator;
  }

  abstract @Nullable RelNode push(DomainJoin join, Q query);

  @Override
  protected final @Nullable RelNode rewrite(DomainJoin join) {
    return operator.isInstance(join.query()) && join.isNeededBy(join.query())
        ? push(join, operator.cast(join.query()))
        : null;
  }
}
