package io.serai.sql.planner.rel;

import io.serai.core.table.Statistics.OfColumn;
import io.serai.core.type.Type;
import io.serai.sql.algebra.RelTypes;
import io.serai.sql.algebra.SortKeys;
import io.serai.sql.plan.AggregateCall;
import io.serai.sql.plan.Frame;
import io.serai.sql.plan.Partitioning;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.WindowCall;
import io.serai.sql.plan.WindowNode;
import io.serai.sql.planner.cost.Estimate;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.explain.Labels;
import io.serai.sql.planner.explain.OrderText;
import io.serai.sql.planner.pushdown.ColumnPruner;
import io.serai.sql.planner.pushdown.Ties;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/** Each row, followed by the results of functions that share one PARTITION BY and ORDER BY. */
public final class Window extends Partitioned {
  private final List<WindowCall> calls;

  public Window(RelNode input, Partitioning partitioning, List<WindowCall> calls) {
    super(input, partitioning, types(input, calls));
    this.calls = List.copyOf(calls);
  }

  /** Each row with its number or rank among all rows. */
  public static Window ranking(
      RelNode input, List<RelFieldCollation> order, WindowCall.Function function) {
    WindowCall call = new WindowCall(function, null, List.of(), Frame.PARTITION, Type.BIGINT);
    return new Window(input, new Partitioning(List.of(), SortKeys.of(order)), List.of(call));
  }

  public List<WindowCall> calls() {
    return calls;
  }

  /** The position of the first call's result. */
  public int firstResult() {
    return getInput(0).getRowType().getFieldCount();
  }

  @Override
  public Window over(RelNode input, IntUnaryOperator positions, List<Integer> morePartitionKeys) {
    return new Window(
        input,
        partitioning().moved(positions).within(morePartitionKeys),
        calls.stream().map(call -> call.moved(positions)).toList());
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("calls", calls);
  }

  @Override
  public RelNode prune(ImmutableBitSet needed, ColumnPruner pruner) {
    ImmutableBitSet read = needed.intersect(ImmutableBitSet.range(firstResult()));
    ImmutableBitSet results = needed.except(read);
    if (results.isEmpty()) {
      return pruner.prune(getInput(0), read);
    }
    List<WindowCall> kept =
        results.asList().stream().map(at -> calls.get(at - firstResult())).toList();
    for (WindowCall call : kept) {
      read = read.union(ImmutableBitSet.of(call.columns()));
    }
    ImmutableBitSet keys = ImmutableBitSet.of(partitioning().columns());
    ImmutableBitSet used =
        kept.stream().anyMatch(WindowCall::seesOrderOfPeers)
            ? Ties.deciding(getInput(0), keys, read)
            : read.union(keys);
    RelNode pruned =
        new Window(getInput(0), partitioning(), kept)
            .over(pruner.prune(getInput(0), used), used::indexOf, List.of());
    return ColumnPruner.narrow(pruned, used.union(results), needed);
  }

  @Override
  public Estimate estimate(Estimator estimator) {
    Estimate input = estimator.of(getInput(0));
    List<OfColumn> columns = new ArrayList<>(input.columns());
    columns.addAll(Collections.nCopies(calls.size(), Estimate.drawnFrom(input.rows())));
    return new Estimate(input.rows(), columns);
  }

  @Override
  public boolean isUnique(ImmutableBitSet columns, BiPredicate<RelNode, ImmutableBitSet> isUnique) {
    boolean isNumbered = false;
    for (int i = 0; i < calls.size(); i++) {
      isNumbered |=
          columns.get(firstResult() + i)
              && calls.get(i).function() == WindowCall.Function.ROW_NUMBER;
    }
    return (isNumbered && columns.contains(ImmutableBitSet.of(partitioning().partition())))
        || isUnique.test(getInput(0), columns.intersect(ImmutableBitSet.range(firstResult())));
  }

  @Override
  public boolean isNotNull(int column) {
    if (column < firstResult()) {
      return Constraints.isNotNull(getInput(0), column);
    }
    WindowCall call = calls.get(column - firstResult());
    return call.function().isRank() || call.aggregate() == AggregateCall.Function.COUNT;
  }

  @Override
  public List<String> columns(Labels labels) {
    List<String> input = labels.columns(getInput(0));
    List<String> all = new ArrayList<>(input);
    calls.forEach(call -> all.add(OrderText.call(call, input)));
    return all;
  }

  @Override
  public String title(Labels labels) {
    List<String> input = labels.columns(getInput(0));
    List<String> described =
        calls.stream()
            .map(call -> OrderText.call(call, input) + OrderText.frame(call.frame(), input))
            .toList();
    return "Window " + String.join(", ", described) + keys(labels);
  }

  @Override
  public PlanNode lower(List<PlanNode> inputs) {
    return new WindowNode(inputs.get(0), partitioning(), calls);
  }

  private static List<RelDataType> types(RelNode input, List<WindowCall> calls) {
    List<RelDataType> types = typesOf(input);
    calls.forEach(call -> types.add(RelTypes.of(call.type())));
    return types;
  }
}
