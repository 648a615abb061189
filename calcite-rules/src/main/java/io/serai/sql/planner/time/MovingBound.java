package io.serai.sql.planner.time;

import io.serai.core.type.Type;
import io.serai.sql.algebra.Comparison;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Threshold;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Prunable;
import io.serai.sql.planner.rel.Constrained;
import io.serai.sql.planner.rel.Constraints;
import io.serai.sql.planner.rel.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** Each row, followed by how its key compares with a bound. See {@link Threshold}. */
public final class MovingBound extends Operator
    implements Constrained, Estimable, Explainable, Lowerable, Prunable {
  private final List<Integer> partition;
  private final int key;
  private final Comparison comparison;

  MovingBound(
      RelNode rows, List<Integer> partition, int key, Comparison comparison, RelNode bound) {
    super(List.of(rows, bound), withMark(typesOf(rows)));
    this.partition = List.copyOf(partition);
    this.key = key;
    this.comparison = comparison;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new MovingBound(inputs.get(0), partition, key, comparison, inputs.get(1));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer)
        .item("partition", partition)
        .item("key", key)
        .item("comparison", comparison);
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    ImmutableBitSet used = needed.clear(mark()).set(key).union(ImmutableBitSet.of(partition));
    RelNode bound = pruner.prune(getInput(1), ImmutableBitSet.range(partition.size() + 1));
    RelNode pruned =
        new MovingBound(
            pruner.prune(rows(), used),
            partition.stream().map(used::indexOf).toList(),
            used.indexOf(key),
            comparison,
            bound);
    return ColumnPruner.narrow(pruned, used.set(mark()), needed);
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    return isUnique.test(rows(), columns.clear(mark()));
  }

  @Override
  public boolean isNotNull(int column) {
    return column < mark() && Constraints.isNotNull(rows(), column);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    estimator.of(getInput(1));
    Estimate rows = estimator.of(rows());
    var columns = new ArrayList<>(rows.columns());
    columns.add(Estimate.drawnFrom(2));
    return new Estimate(rows.rows(), columns);
  }

  @Override
  public String title(Labels labels) {
    return "Compare " + markLabel(labels) + by(labels);
  }

  @Override
  public String step(int input, Labels labels) {
    return input == 0 ? title(labels) : "Move the bound of " + markLabel(labels);
  }

  @Override
  public List<String> columns(Labels labels) {
    List<String> columns = new ArrayList<>(labels.columns(rows()));
    columns.add("(" + markLabel(labels) + ")");
    return columns;
  }

  @Override
  public List<Stored> stored(Labels labels) {
    String order = labels.columns(rows()).get(key);
    return List.of(
        new Stored(Labels.source(rows()) + by(labels) + " in the order of " + order, rows()));
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    boolean isBelow = comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL;
    boolean isStrict = comparison == Comparison.LESS || comparison == Comparison.GREATER;
    return new Threshold(inputs.get(0), inputs.get(1), partition, key, isBelow, !isStrict);
  }

  private RelNode rows() {
    return getInput(0);
  }

  private int mark() {
    return getRowType().getFieldCount() - 1;
  }

  private String by(Labels labels) {
    List<String> keys = partition.stream().map(labels.columns(rows())::get).toList();
    return keys.isEmpty() ? "" : " by (" + String.join(", ", keys) + ")";
  }

  private String markLabel(Labels labels) {
    return String.join(
        " ",
        labels.columns(rows()).get(key),
        comparison.symbol(),
        labels.columns(getInput(1)).get(partition.size()));
  }

  private static List<RelDataType> withMark(List<RelDataType> types) {
    types.add(RelTypes.of(Type.BOOLEAN));
    return types;
  }
}
