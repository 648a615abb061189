package io.serai.sql.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** All the rows that its input sends, of which it asks for no more once so many have come. */
public record Enough(PlanNode input, long rows) implements PlanNode.Unary {
  @Override
  public List<?> parameters() {
    return List.of(rows);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new Enough(inputs.get(0), rows);
  }
}
