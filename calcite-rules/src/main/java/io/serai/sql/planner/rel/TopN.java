package io.serai.sql.planner.rel;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.sql.algebra.Rels;
import io.serai.sql.algebra.SortKeys;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Ties;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.util.ImmutableBitSet;

/** A cut of each partition's order. The rows that it keeps come in no order. */
public final class TopN extends Partitioned {
  private final Cut cut;

  public TopN(RelNode input, Partitioning partitioning, Cut cut) {
    super(input, partitioning, typesOf(input));
    this.cut = cut;
  }

  public static TopN of(
      RelNode input, List<Integer> partition, List<RelFieldCollation> order, Cut cut) {
    return new TopN(input, new Partitioning(List.copyOf(partition), SortKeys.of(order)), cut);
  }

  /**
   * What a sort keeps for each value of some added columns. Without a cut, its order means nothing.
   *
   * @param input the sort's, with those columns in front
   */
  public static RelNode separately(Sort sort, RelNode input, int added) {
    if (sort.offset == null && sort.fetch == null) {
      return input;
    }
    long offset = Objects.requireNonNullElse(Rels.countOf(sort.offset), 0L);
    Cut cut = new Cut(offset, Rels.countOf(sort.fetch), Cut.Unit.ROWS);
    return of(sort.getInput(), List.of(), sort.getCollation().getFieldCollations(), cut)
        .separately(List.of(input), added);
  }

  public Cut cut() {
    return cut;
  }

  @Override
  public TopN over(RelNode input, IntUnaryOperator positions, List<Integer> morePartitionKeys) {
    return new TopN(input, partitioning().moved(positions).within(morePartitionKeys), cut);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("cut", cut);
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    ImmutableBitSet keys = ImmutableBitSet.of(partitioning().columns());
    ImmutableBitSet used =
        cut.splitsPeers() ? Ties.deciding(getInput(0), keys, needed) : needed.union(keys);
    RelNode pruned = over(pruner.prune(getInput(0), used), used::indexOf, List.of());
    return ColumnPruner.narrow(pruned, used, needed);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate input = estimator.of(getInput(0));
    double rows = cut.end() - (double) cut.offset();
    for (int key : partitioning().partition()) {
      OfColumn column = input.columns().get(key);
      rows *= column.distinct();
    }
    return new Estimate(Math.min(input.rows(), rows), input.columns());
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    boolean keepsOne = cut.unit() == Cut.Unit.ROWS && Long.valueOf(1).equals(cut.limit());
    return (keepsOne && columns.contains(ImmutableBitSet.of(partitioning().partition())))
        || isUnique.test(getInput(0), columns);
  }

  @Override
  public boolean isNotNull(int column) {
    return Constraints.isNotNull(getInput(0), column);
  }

  @Override
  public String title(Labels labels) {
    String unit =
        switch (cut.unit()) {
          case ROWS -> "";
          case ROWS_WITH_TIES -> " with ties";
          case PEER_GROUPS -> " dense ranks";
        };
    return (cut.limit() == null ? "All" : "Top " + cut.limit())
        + unit
        + (cut.offset() == 0 ? "" : " after " + cut.offset())
        + keys(labels);
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new TopNNode(inputs.get(0), partitioning(), cut);
  }
}
