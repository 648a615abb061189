package io.serai.sql.planner.setop;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Minus;
import org.jspecify.annotations.Nullable;

/**
 * Counts each left row up and each right row down, and keeps the copies that are left.
 *
 * <pre>(R − S)(x) = max(0, R(x) − S(x))</pre>
 */
public final class ExceptAllRule extends Rule<Minus> {
  public ExceptAllRule() {
    super(Minus.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Minus operation) {
    if (!operation.all) {
      return null;
    }
    int width = operation.getRowType().getFieldCount();
    RelNode groups = SetOperations.counted(operation, List.of(1), List.of(-1));
    return Repeat.of(groups, width, Rexes.column(groups, width));
  }
}
