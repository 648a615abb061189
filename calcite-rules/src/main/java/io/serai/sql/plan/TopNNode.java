package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** A cut of each partition's order, as a multiset. */
public record TopNNode(PlanNode input, Partitioning partitioning, Cut cut)
    implements PlanNode.Unary {
  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new TopNNode(inputs.get(0), partitioning, cut);
  }

  @Override
  public boolean mayRemoveRows(boolean inputsMay) {
    return false;
  }

  @Override
  public List<?> parameters() {
    return List.of(partitioning, cut);
  }
}
