package io.serai.sql.planner.setop;

import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Minus;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the distinct left rows that the right side lacks.
 *
 * <pre>R − S = distinct(R) ▷ S</pre>
 */
public final class ExceptRule extends Rule<Minus> {
  public ExceptRule() {
    super(Minus.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Minus operation) {
    return operation.all ? null : SetOperations.matched(MatchJoin.Kind.ANTI, operation);
  }
}
