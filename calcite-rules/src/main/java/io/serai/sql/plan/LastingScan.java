package io.serai.sql.plan;

import io.serai.core.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A scan that outlasts its columns: one that is dropped, or comes to be held in another way, reads
 * NULL from then on. So the views that share a {@link WholeJoin} go on when a column goes that they
 * do not use.
 */
public record LastingScan(PlanNode.Scan scan) implements PlanNode {
  @Override
  public List<Type> types() {
    return scan.types();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public List<?> parameters() {
    return scan.parameters();
  }

  @Override
  public PlanNode with(List<PlanNode> inputs, UnaryOperator<List<Expr>> expressions) {
    return this;
  }
}
