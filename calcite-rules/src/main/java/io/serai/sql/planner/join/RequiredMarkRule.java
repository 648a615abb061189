package io.serai.sql.planner.join;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Sends only the rows whose mark is wanted.
 *
 * <pre>σ[m](mark(R, S)) = (R ⋉ S) × TRUE        σ[NOT m](mark(R, S)) = (R ▷ S) × FALSE</pre>
 */
public final class RequiredMarkRule extends MatchFilterRule {
  @Override
  @Nullable RelNode filtered(MatchJoin join, RexNode condition) {
    if (join.kind() != MatchJoin.Kind.MARK) {
      return null;
    }
    RexNode mark = Rexes.column(join, join.leftWidth());
    if (condition.equals(mark)) {
      List<RexNode> outputs = Rexes.columns(join.left());
      outputs.add(Scalars.TRUE);
      return Select.from(join.as(MatchJoin.Kind.SEMI)).withOutputs(outputs).toRel();
    }
    return condition.equals(Rexes.not(mark)) ? unmatched(join) : null;
  }
}
