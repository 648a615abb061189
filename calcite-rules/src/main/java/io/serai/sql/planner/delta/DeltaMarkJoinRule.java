package io.serai.sql.planner.delta;

import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.KeyedJoin;
import io.serai.sql.planner.rel.MarkJoin;
import io.serai.sql.planner.rel.Negate;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Every row is unmarked, except that a match takes it back and sends it marked.
 *
 * <pre>Δmark(R, Q) = ΔR × FALSE  −  Δ(R ⋈ Q) × FALSE  +  Δ(R ⋈ Q) × TRUE</pre>
 */
public final class DeltaMarkJoinRule extends DeltaRule<MarkJoin> {
  public DeltaMarkJoinRule() {
    super(MarkJoin.class);
  }

  @Override
  protected RelNode changeOf(MarkJoin join) {
    RexNode value = Scalars.move(Rexes.column(join.values(), 0), column -> join.mark());
    RexNode matches = Rexes.compare(Comparison.EQUAL, join.operand(), value);
    // Derived here, so that all three terms share one ΔR.
    RelNode matched =
        KeyedJoin.of(
            new Select(join.getInputs(), List.of(matches), Rexes.columns(join.rows())), Delta::new);
    return Rels.union(
        List.of(
            marked(new Delta(join.rows()), Scalars.FALSE),
            new Negate(marked(matched, Scalars.FALSE)),
            marked(matched, Scalars.TRUE)));
  }

  private static RelNode marked(RelNode rows, RexNode mark) {
    List<RexNode> outputs = Rexes.columns(rows);
    outputs.add(mark);
    return Rels.project(rows, outputs);
  }
}
