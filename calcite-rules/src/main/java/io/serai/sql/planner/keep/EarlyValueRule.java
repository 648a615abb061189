package io.serai.sql.planner.keep;

import io.serai.core.remote.Keep;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Rexes;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.rel.MatchJoin;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.rel.SelectRule;
import io.serai.sql.planner.scalar.Scalars;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Computes a value below a left, semi, anti or mark join, where an auxiliary view can store it in
 * place of its operands.
 *
 * <pre>
 * π[f(g(r), s)](R ⟕ S) = π[f(v, s)](π[r, v = g(r)](R) ⟕ S)    if g cannot fail, and takes less than r
 * </pre>
 */
public final class EarlyValueRule extends SelectRule {
  private final Keeping keeping;

  public EarlyValueRule(Keeping keeping) {
    this.keeping = keeping;
  }

  @Override
  protected @Nullable Select rewrite(Select select) {
    if (select.inputs().size() > 1
        || !(select.inputs().get(0).stripped() instanceof MatchJoin join)
        || join.kind() == MatchJoin.Kind.FULL
        || !keeping.isReadBy(join.left(), Keep.AUXILIARY)) {
      return null;
    }
    int width = join.leftWidth();
    Set<RexNode> values = new LinkedHashSet<>();
    select.outputs().forEach(output -> collect(output, width, values));
    if (values.isEmpty()) {
      return null;
    }
    List<RexNode> left = Rexes.columns(join.left());
    left.addAll(values);
    IntUnaryOperator place = at -> at < width ? at : at + values.size();
    List<RexNode> outputs = Scalars.move(select.outputs(), place);
    for (int at = width; at < left.size(); at++) {
      RexNode value = left.get(at);
      outputs = Scalars.replace(outputs, value, Rexes.column(at, RelTypes.typeOf(value)));
    }
    RelNode wider = Select.from(join.left()).withOutputs(left).merged().toRel();
    return new Select(
        List.of(join.with(wider, join.right(), Scalars.move(join.conditions(), place))),
        Scalars.move(select.conditions(), place),
        outputs);
  }

  private static void collect(RexNode expression, int width, Set<RexNode> values) {
    if (Scalars.columns(expression).length() <= width
        && !Scalars.canFail(expression)
        && !Rexes.isRelabel(expression)
        && Parts.isNarrower(expression)) {
      values.add(expression);
    } else if (!Rexes.isAttempt(expression)) {
      Scalars.operands(expression).forEach(operand -> collect(operand, width, values));
    }
  }
}
