package io.serai.sql.planner.rel;

import io.serai.sql.algebra.Separable;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.planner.cost.Estimable;
import io.serai.sql.planner.explain.Explainable;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.explain.OrderText;
import io.serai.sql.planner.lower.Lowerable;
import io.serai.sql.planner.pushdown.Prunable;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableIntList;

/** An operator over each partition's ordered rows. Its first columns are those of its input. */
public abstract class Partitioned extends Operator
    implements Prunable, Estimable, Explainable, Lowerable, Constrained, Separable {
  private final Partitioning partitioning;

  protected Partitioned(RelNode input, Partitioning partitioning, List<RelDataType> types) {
    super(List.of(input), types);
    this.partitioning = partitioning;
  }

  public Partitioning partitioning() {
    return partitioning;
  }

  /**
   * The same operator over another input.
   *
   * @param positions where each column of the old input lies in the new one
   * @param morePartitionKeys columns of the new input by which to partition too
   */
  public abstract Partitioned over(
      RelNode input, IntUnaryOperator positions, List<Integer> morePartitionKeys);

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return over(inputs.get(0), IntUnaryOperator.identity(), List.of());
  }

  @Override
  public RelNode separately(List<RelNode> inputs, int added) {
    return over(inputs.get(0), column -> column + added, ImmutableIntList.range(0, added));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("partitioning", partitioning);
  }

  @Override
  public List<Stored> stored(Labels labels) {
    String holding = " holding " + Labels.list(labels.columns(getInput(0)));
    String title = "Ordered rows of " + Labels.source(getInput(0)) + keys(labels) + holding;
    return List.of(new Stored(title, getInput(0)));
  }

  /** As in " per (a) by (b DESC)". */
  protected String keys(Labels labels) {
    List<String> columns = labels.columns(getInput(0));
    List<String> partition = partitioning.partition().stream().map(columns::get).toList();
    return (partition.isEmpty() ? "" : " per " + Labels.list(partition))
        + (partitioning.order().isEmpty()
            ? ""
            : " by " + OrderText.keys(partitioning.order(), columns));
  }
}
