package io.serai.sql.planner.setop;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Rule;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Counts each row on both sides, and keeps the smaller number of copies.
 *
 * <pre>(R ∩ S)(x) = min(R(x), S(x))</pre>
 */
public final class IntersectAllRule extends Rule<Intersect> {
  public IntersectAllRule() {
    super(Intersect.class);
  }

  @Override
  protected @Nullable RelNode rewrite(Intersect operation) {
    if (!operation.all) {
      return null;
    }
    int width = operation.getRowType().getFieldCount();
    RelNode groups = SetOperations.counted(operation, List.of(1, 0), List.of(0, 1));
    RexNode left = Rexes.column(groups, width);
    RexNode right = Rexes.column(groups, width + 1);
    RexNode least =
        Rexes.caseOf(
            Type.BIGINT, List.of(Rexes.compare(Comparison.LESS, left, right), left, right));
    return Repeat.of(groups, width, least);
  }
}
