package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each row without its last column, as many times as that column says. */
public record Copies(PlanNode input) implements PlanNode.Unary {
  @Override
  public List<Type> types() {
    List<Type> types = input.types();
    return types.subList(0, types.size() - 1);
  }

  @Override
  public List<?> parameters() {
    return List.of();
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new Copies(inputs.get(0));
  }
}
