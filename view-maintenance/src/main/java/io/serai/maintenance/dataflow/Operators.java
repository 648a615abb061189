package io.serai.maintenance.dataflow;

import io.serai.maintenance.aggregate.AggregateOperator;
import io.serai.maintenance.index.EnoughOperator;
import io.serai.maintenance.index.IndexScanOperator;
import io.serai.maintenance.join.CopiesOperator;
import io.serai.maintenance.join.Indexes;
import io.serai.maintenance.join.JoinOperator;
import io.serai.maintenance.join.MatchOperator;
import io.serai.maintenance.operator.DrawOperator;
import io.serai.maintenance.operator.ExpandOperator;
import io.serai.maintenance.operator.LinearOperators;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.operator.UnnestOperator;
import io.serai.maintenance.recursion.FixpointOperator;
import io.serai.maintenance.scan.BulkScan;
import io.serai.maintenance.scan.BulkScanOperator;
import io.serai.maintenance.scan.Split;
import io.serai.maintenance.scan.SplitOperator;
import io.serai.maintenance.sort.SortOperator;
import io.serai.maintenance.sort.TopNOperator;
import io.serai.maintenance.threshold.ThresholdOperator;
import io.serai.maintenance.window.WindowOperator;
import io.serai.sql.plan.Broadcast;
import io.serai.sql.plan.Copies;
import io.serai.sql.plan.DrawNode;
import io.serai.sql.plan.Enough;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.Fixpoint;
import io.serai.sql.plan.IndexScan;
import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.LastingScan;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Threshold;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.plan.UnnestNode;
import io.serai.sql.plan.WholeJoin;
import io.serai.sql.plan.WindowNode;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Which operator runs each kind of plan node. */
final class Operators {
  private static final Map<Class<?>, Function<Node, Operator>> BY_KIND =
      Map.ofEntries(
          entry(PlanNode.Scan.class, LinearOperators::passThrough),
          entry(IndexScan.class, IndexScanOperator::new),
          entry(BulkScan.class, BulkScanOperator::new),
          entry(Split.class, SplitOperator::new),
          entry(Enough.class, EnoughOperator::new),
          entry(PlanNode.Constant.class, LinearOperators::constant),
          entry(PlanNode.Compute.class, LinearOperators::compute),
          entry(PlanNode.Union.class, LinearOperators::passThrough),
          entry(DrawNode.class, DrawOperator::new),
          entry(UnnestNode.class, UnnestOperator::new),
          entry(PlanNode.Negate.class, LinearOperators::negate),
          entry(PlanNode.Join.class, (plan, node) -> new JoinOperator(plan, indexes(node), node)),
          entry(Broadcast.class, LinearOperators::passThrough),
          entry(JoinPart.class, LinearOperators::passThrough),
          entry(WholeJoin.class, LinearOperators::passThrough),
          entry(LastingScan.class, LastingScanOperator::new),
          entry(Threshold.class, ThresholdOperator::new),
          entry(Fixpoint.class, FixpointOperator::new),
          entry(ExpandNode.class, ExpandOperator::new),
          entry(Match.class, (plan, node) -> new MatchOperator(plan, indexes(node), node)),
          entry(Copies.class, CopiesOperator::new),
          entry(PlanNode.Aggregate.class, AggregateOperator::new),
          entry(TopNNode.class, TopNOperator::new),
          entry(WindowNode.class, WindowOperator::new),
          entry(PlanNode.Sort.class, SortOperator::of));

  private Operators() {}

  static Operator of(Node node) {
    return Objects.requireNonNull(BY_KIND.get(node.plan.getClass())).apply(node);
  }

  private static Indexes indexes(Node join) {
    return (input, key) -> Objects.requireNonNull(join.inputs.get(input).indexes.get(key));
  }

  private static <P extends PlanNode> Map.Entry<Class<?>, Function<Node, Operator>> entry(
      Class<P> kind, BiFunction<P, Node, Operator> factory) {
    return Map.entry(kind, node -> factory.apply(kind.cast(node.plan), node));
  }
}
