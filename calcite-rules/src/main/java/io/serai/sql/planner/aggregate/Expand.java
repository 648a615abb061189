package io.serai.sql.planner.aggregate;

import io.serai.sql.algebra.Exprs;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Prunable;
import io.serai.sql.planner.rel.Operator;
import io.serai.sql.planner.scalar.Scalars;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** π₁(R) ∪ … ∪ πₙ(R), reading R once. The projections hold only columns and constants. */
public final class Expand extends Operator implements Prunable, Estimable, Explainable, Lowerable {
  private final List<List<RexNode>> projections;

  Expand(RelNode input, List<List<RexNode>> projections) {
    super(List.of(input), projections.get(0).stream().map(RexNode::getType).toList());
    this.projections = projections;
  }

  /** An Expand over another input, with each projection rewritten. */
  private Expand over(RelNode input, UnaryOperator<List<RexNode>> rewrite) {
    return new Expand(input, projections.stream().map(rewrite).toList());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Expand(inputs.get(0), projections);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("projections", projections);
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    Expand narrow = over(getInput(0), all -> needed.asList().stream().map(all::get).toList());
    ImmutableBitSet used =
        ImmutableBitSet.union(narrow.projections.stream().map(Scalars::columns).toList());
    return narrow.over(pruner.prune(getInput(0), used), all -> Scalars.move(all, used::indexOf));
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate input = estimator.of(getInput(0));
    return new Estimate(
        input.rows() * projections.size(),
        describe(
            column -> Estimate.drawnFrom(input.columns().get(column).distinct()),
            Estimate.drawnFrom(projections.size())));
  }

  @Override
  public String title(Labels labels) {
    return "Repeat for " + projections.size() + " grouping sets";
  }

  @Override
  public List<String> columns(Labels labels) {
    return describe(labels.columns(getInput(0))::get, "grouping");
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new ExpandNode(
        inputs.get(0),
        projections.stream().map(all -> all.stream().map(Exprs::toExpr).toList()).toList());
  }

  /** Something for each column: by the input's column that it shows, if it ever shows one. */
  private <T> List<T> describe(Function<Integer, T> ofInput, T ofConstants) {
    return IntStream.range(0, getRowType().getFieldCount())
        .mapToObj(
            i ->
                projections.stream()
                    .map(projection -> projection.get(i))
                    .filter(RexInputRef.class::isInstance)
                    .findFirst()
                    .map(column -> ofInput.apply(((RexInputRef) column).getIndex()))
                    .orElse(ofConstants))
        .toList();
  }
}
