package io.serai.maintenance.scan;

import io.serai.core.type.Type;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNode.Scan;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The scan of a large table in a query, with the steps that follow it row by row.
 *
 * @param inputs rows that the table's will be joined with, one input for each link
 * @param pipeline a chain of {@link Compute}s over the scan. If it ends in an {@link Aggregate}, a
 *     group may come in any number of parts.
 * @param anyOrder whether the order of its rows makes no difference, so that threads may share it
 */
public record BulkScan(
    List<PlanNode> inputs, List<Link> links, Scan scan, PlanNode pipeline, boolean anyOrder)
    implements PlanNode {
  /** Says that a row may be left out unless its value in a column occurs in one of an input. */
  record Link(int columnId, int inputColumn) {}

  @Override
  public List<Type> types() {
    return pipeline.types();
  }

  @Override
  public List<?> parameters() {
    return List.of(links, pipeline, anyOrder);
  }

  @Override
  public PlanNode with(List<PlanNode> others, UnaryOperator<List<Expr>> expressions) {
    return new BulkScan(others, links, scan, pipeline, anyOrder);
  }

  @Override
  public boolean mayRemoveRows(boolean inputsMay) {
    return false;
  }
}
