package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Each copy of each row, followed by the result of a volatile function. For queries that run once.
 *
 * @param call its input 0, if it has one, is the last column: the seconds to sleep
 */
public record DrawNode(PlanNode input, Expr.Call call) implements PlanNode.Unary {
  @Override
  public List<Type> types() {
    return Stream.concat(input.types().stream(), Stream.of(call.type())).toList();
  }

  @Override
  public List<?> parameters() {
    return List.of(call);
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return new DrawNode(inputs.get(0), call);
  }

  @Override
  public boolean needsNetInput() {
    return true;
  }

  @Override
  public boolean mayRemoveRows(boolean inputsMay) {
    return false;
  }

  public boolean sleeps() {
    return call.operands().size() > 1;
  }
}
