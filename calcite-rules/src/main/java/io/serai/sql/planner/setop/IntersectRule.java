package io.serai.sql.planner.setop;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Intersect;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the distinct left rows that the right side has too.
 *
 * <pre>R ∩ S = distinct(R) ⋉ S</pre>
 */
public final class IntersectRule extends Rule<Intersect> {
  public IntersectRule() {
    super(Intersect.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Intersect operation) {
    return operation.all ? null : SetOperations.matched(MatchJoin.Kind.SEMI, operation);
  }
}
