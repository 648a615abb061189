package io.serai.sql.planner.subquery;

import org.apache.calcite.rel.RelNode;

/**
 * A lateral query within a subquery gets the outer values as columns of its own left side.
 *
 * <pre>D ⧑ (Q ⧑ Q′) = (D ⧑ Q) ⧑ Q′</pre>
 */
public final class DomainLateralRule extends DomainRule<DependentJoin> {
  public DomainLateralRule() {
    super(DependentJoin.class);
  }

  @Override
  RelNode push(DomainJoin join, DependentJoin lateral) {
    return lateral.over(join.with(lateral.rows()), join::bind);
  }
}
