package io.serai.sql.planner.subquery;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;

/**
 * UNION, INTERSECT and EXCEPT compare whole rows, and so keep the outer values apart.
 *
 * <pre>D ⧑ (Q ∪ Q′) = (D ⧑ Q) ∪ (D ⧑ Q′)</pre>
 */
public final class DomainSetRule extends DomainRule<SetOp> {
  public DomainSetRule() {
    super(SetOp.class);
  }

  @Override
  RelNode push(DomainJoin join, SetOp operation) {
    return operation.copy(
        operation.getTraitSet(), operation.getInputs().stream().map(join::with).toList());
  }
}
