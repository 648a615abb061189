package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A join with no filter, from which {@link JoinPart}s take their rows.
 *
 * @param input reads its relations by {@link LastingScan}s
 */
public record WholeJoin(PlanNode input, JoinShape shape, List<JoinShape.Field> columns)
    implements PlanNode.Unary {
  /** Takes a plan with ordinary scans. */
  public static WholeJoin of(PlanNode join, JoinShape shape, List<JoinShape.Field> columns) {
    PlanNode lasting =
        PlanNodes.rewrite(
            join,
            (node, below) ->
                node instanceof PlanNode.Scan scan
                    ? new LastingScan(scan)
                    : node.with(below, UnaryOperator.identity()));
    return new WholeJoin(lasting, shape, columns);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new WholeJoin(inputs.get(0), shape, columns);
  }

  @Override
  public List<?> parameters() {
    return List.of(shape, columns);
  }
}
