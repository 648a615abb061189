package io.serai.sql.planner.cost;

import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Rule;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.scalar.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A join that stores its left side goes to the one input of an inner join that it reads, if that
 * input has fewer rows than the inner join.
 *
 * <pre>(R ⋈ S) ⟕[p(R, T)] T = (R ⟕[p] T) ⋈ S</pre>
 *
 * <p>Likewise for semi, anti and mark joins. Not if p can fail, since R has rows that S drops.
 */
public final class EarlyMatchRule extends Rule<MatchJoin> {
  /** Estimates are rough, so the input must be clearly smaller. */
  private static final double REQUIRED_RATIO = 0.9;

  private final Estimator estimator;

  public EarlyMatchRule(Estimator estimator) {
    super(MatchJoin.class);
    this.estimator = estimator;
  }

  @Override
  protected @Nullable RelNode rewrite(MatchJoin join) {
    Select inner = Select.merged(join.left());
    if (inner.inputs().size() == 1 || join.kind() == MatchJoin.Kind.FULL) {
      return null;
    }
    // The right columns follow those of all inputs.
    int end = inner.offset(inner.inputs().size());
    List<RexNode> columns = new ArrayList<>(inner.outputs());
    columns.addAll(Scalars.move(Rexes.columns(join.right()), at -> at + end));
    List<RexNode> conditions = Scalars.substitute(join.conditions(), columns::get);
    for (int input = 0; input < inner.inputs().size() && !Scalars.canFail(conditions); input++) {
      if (inner.columnsOf(input).contains(Scalars.columns(conditions).get(0, end))
          && estimator.rows(inner.inputs().get(input))
              < REQUIRED_RATIO * estimator.rows(join.left())) {
        return moved(join, inner, input, conditions);
      }
    }
    return null;
  }

  private static RelNode moved(MatchJoin join, Select inner, int input, List<RexNode> conditions) {
    int start = inner.offset(input);
    int next = inner.offset(input + 1);
    int end = inner.offset(inner.inputs().size());
    MatchJoin early =
        join.with(
            inner.inputs().get(input),
            join.right(),
            Scalars.move(conditions, at -> at < end ? at - start : at - end + next - start));
    List<RexNode> all = Rexes.columns(early);
    List<RexNode> added = all.subList(early.leftWidth(), all.size());
    IntUnaryOperator place = at -> at < next ? at : at + added.size();
    List<RelNode> inputs = new ArrayList<>(inner.inputs());
    inputs.set(input, early);
    List<RexNode> outputs = new ArrayList<>(Scalars.move(inner.outputs(), place));
    outputs.addAll(Scalars.move(added, at -> at + start));
    return new Select(inputs, Scalars.move(inner.conditions(), place), outputs).toRel();
  }
}
