package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Each row of the input, followed by the result of each call over the row's partition. */
public record WindowNode(PlanNode input, Partitioning partitioning, List<WindowCall> calls)
    implements PlanNode.Unary {
  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new WindowNode(inputs.get(0), partitioning, calls);
  }

  @Override
  public boolean mayRemoveRows(boolean inputsMay) {
    return false;
  }

  @Override
  public List<?> parameters() {
    return List.of(partitioning, calls);
  }

  @Override
  public List<Type> types() {
    return Stream.concat(input.types().stream(), calls.stream().map(WindowCall::type)).toList();
  }
}
