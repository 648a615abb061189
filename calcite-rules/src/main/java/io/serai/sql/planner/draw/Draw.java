package io.serai.sql.planner.draw;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.Separable;
import io.serai.sql.plan.DrawNode;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.rel.Operator;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Adds a column with the result of a volatile function, called once for each row.
 *
 * <p>No filter, pruning or join passes through it. So rules may copy and move its column freely,
 * and all readers of a common table expression share one operator and see the same values.
 */
public final class Draw extends Operator implements Estimable, Explainable, Lowerable, Separable {
  private final Expr.Call call;

  /** Takes a call whose argument, if it has one, is input 0 and comes from the last column. */
  Draw(RelNode input, Expr.Call call) {
    super(List.of(input), types(input, call));
    this.call = call;
  }

  public Expr.Call call() {
    return call;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Draw(inputs.get(0), call);
  }

  @Override
  public RelNode separately(List<RelNode> inputs, int added) {
    return copy(traitSet, inputs);
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("call", call);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate input = estimator.of(getInput(0));
    List<OfColumn> columns = new ArrayList<>(input.columns());
    columns.add(Estimate.drawnFrom(input.rows()));
    return new Estimate(input.rows(), columns);
  }

  @Override
  public String title(Labels labels) {
    return "Call " + label() + " for each row";
  }

  @Override
  public List<String> columns(Labels labels) {
    List<String> columns = new ArrayList<>(labels.columns(getInput(0)));
    columns.add(label());
    return columns;
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new DrawNode(inputs.get(0), call);
  }

  private String label() {
    return call.routine().name() + "()";
  }

  private static List<RelDataType> types(RelNode input, Expr call) {
    List<RelDataType> types = typesOf(input);
    types.add(RelTypes.of(call.type()));
    return types;
  }
}
