package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Some rows and columns of a join that several views have in common. Its parameters alone say
 * which, and nothing in it can fail, so between two steps it may change over from one source of
 * those rows to another.
 *
 * @param input gives the rows with the filters applied first, which is the quick way to fill a view
 * @param columns the row that the conditions and outputs read
 * @param whole if not null, it fills from this, and so brings it in for the other views too
 */
public record JoinPart(
    PlanNode input,
    JoinShape shape,
    List<JoinShape.Field> columns,
    List<Expr> conditions,
    List<Expr> outputs,
    @Nullable WholeJoin whole)
    implements PlanNode.Unary {

  /** The plan that it starts on. */
  public PlanNode firstSource() {
    return whole == null ? input : from(whole);
  }

  /** The same rows, from a join of its shape that has its columns. */
  public PlanNode from(WholeJoin join) {
    List<Expr> picked =
        columns.stream()
            .<Expr>map(column -> new Expr.Input(join.columns().indexOf(column), column.type()))
            .toList();
    return new PlanNode.Compute(new PlanNode.Compute(join, List.of(), picked), conditions, outputs);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new JoinPart(
        inputs.get(0),
        shape,
        columns,
        expressions.apply(conditions),
        expressions.apply(outputs),
        whole);
  }

  @Override
  public List<?> parameters() {
    return List.of(shape, columns, conditions, outputs);
  }
}
