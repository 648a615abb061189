package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each row once for each projection, whose expressions are columns and constants. */
public record ExpandNode(PlanNode input, List<List<Expr>> projections) implements PlanNode.Unary {
  @Override
  public List<Type> types() {
    return projections.get(0).stream().map(Expr::type).toList();
  }

  @Override
  public List<?> parameters() {
    return projections;
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new ExpandNode(inputs.get(0), projections.stream().map(expressions).toList());
  }
}
