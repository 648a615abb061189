package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The rows of its input, which are few enough for every member of a cluster to hold them all. It
 * stands directly below a {@link PlanNode.Join}, or as the right side of a {@link Match}.
 */
public record Broadcast(PlanNode input) implements PlanNode.Unary {
  @Override
  public List<?> parameters() {
    return List.of();
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new Broadcast(inputs.get(0));
  }
}
