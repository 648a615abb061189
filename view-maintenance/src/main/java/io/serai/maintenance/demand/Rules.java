package io.serai.maintenance.demand;

import io.serai.sql.plan.Copies;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.Fixpoint;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Threshold;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.plan.UnnestNode;
import io.serai.sql.plan.WindowNode;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Which rule serves each kind of node that a view's plan can have. */
final class Rules {
  private static final Map<Class<?>, Function<PlanNode, Rule>> BY_KIND =
      Map.ofEntries(
          entry(PlanNode.Scan.class, ScanRule::new),
          entry(PlanNode.Constant.class, LinearRule::keepingColumns),
          entry(PlanNode.Compute.class, LinearRule::of),
          entry(PlanNode.Union.class, LinearRule::keepingColumns),
          entry(PlanNode.Negate.class, LinearRule::keepingColumns),
          entry(Copies.class, LinearRule::keepingColumns),
          entry(UnnestNode.class, LinearRule::of),
          entry(ExpandNode.class, LinearRule::of),
          entry(PlanNode.Join.class, JoinRule::new),
          entry(Match.class, MatchRule::new),
          entry(
              PlanNode.Aggregate.class,
              plan -> ExtremesRule.serves(plan) ? new ExtremesRule(plan) : GroupRule.of(plan)),
          entry(WindowNode.class, GroupRule::of),
          entry(TopNNode.class, TopNRule::new),
          entry(Threshold.class, ThresholdRule::new),
          entry(Fixpoint.class, plan -> new RecursionRule()));

  private Rules() {}

  static Rule of(PlanNode node) {
    return Objects.requireNonNull(BY_KIND.get(node.getClass()), node.getClass().getName())
        .apply(node);
  }

  private static <P extends PlanNode> Map.Entry<Class<?>, Function<PlanNode, Rule>> entry(
      Class<P> kind, Function<P, Rule> factory) {
    return Map.entry(kind, node -> factory.apply(kind.cast(node)));
  }
}
