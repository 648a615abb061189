package io.serai.cluster.plan;

import io.serai.sql.plan.Broadcast;
import io.serai.sql.plan.Copies;
import io.serai.sql.plan.ExpandNode;
import io.serai.sql.plan.Expr;
import io.serai.sql.plan.Fixpoint;
import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.Threshold;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.plan.UnnestNode;
import io.serai.sql.plan.WindowNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;

/** Where each kind of plan node runs. One that keeps no state runs where its input lies. */
final class Placements {
  private static final Map<Class<?>, Placement<PlanNode>> BY_KIND =
      Map.ofEntries(
          entry(PlanNode.Scan.class, Placements::onLeader),
          entry(PlanNode.Constant.class, Placements::onLeader),
          entry(Broadcast.class, Placements::leftOut),
          entry(JoinPart.class, Placements::leftOut),
          entry(PlanNode.Compute.class, Placements::compute),
          entry(ExpandNode.class, Placements::expand),
          entry(UnnestNode.class, Placements::unnest),
          entry(Copies.class, (plan, inputs, cutter) -> inPlace(plan, inputs, Integer::equals)),
          entry(PlanNode.Union.class, Placements::union),
          entry(PlanNode.Aggregate.class, GroupPlacements::aggregate),
          entry(TopNNode.class, GroupPlacements::topN),
          entry(WindowNode.class, GroupPlacements::window),
          entry(Fixpoint.class, GroupPlacements::onOneMember),
          entry(PlanNode.Join.class, JoinPlacements::join),
          entry(Match.class, JoinPlacements::match),
          entry(Threshold.class, JoinPlacements::threshold));

  private Placements() {}

  @FunctionalInterface
  private interface Placement<P extends PlanNode> {
    Placed place(P plan, List<Placed> inputs, Cutter cutter);
  }

  static Placed of(PlanNode node, List<Placed> inputs, Cutter cutter) {
    Class<?> kind = node.getClass();
    return Objects.requireNonNull(BY_KIND.get(kind), kind.getName()).place(node, inputs, cutter);
  }

  static Placed onLeader(PlanNode leaf, List<Placed> none, Cutter cutter) {
    return new Placed(leaf, 0, Channel.LEADER, List.of());
  }

  private static Placed leftOut(PlanNode mark, List<Placed> inputs, Cutter cutter) {
    return inputs.get(0);
  }

  private static Placed compute(PlanNode.Compute plan, List<Placed> inputs, Cutter cutter) {
    return inPlace(plan, inputs, (output, column) -> isColumn(plan.outputs().get(output), column));
  }

  private static Placed expand(ExpandNode plan, List<Placed> inputs, Cutter cutter) {
    return inPlace(
        plan,
        inputs,
        (output, column) ->
            plan.projections().stream().allMatch(it -> isColumn(it.get(output), column)));
  }

  private static Placed unnest(UnnestNode plan, List<Placed> inputs, Cutter cutter) {
    int kept = plan.input().types().size() - plan.zones().size();
    return inPlace(plan, inputs, (output, column) -> output < kept && output.equals(column));
  }

  private static Placed union(PlanNode.Union plan, List<Placed> inputs, Cutter cutter) {
    List<Placed> arrived =
        inputs.stream().allMatch(Placed::isOnLeader)
            ? inputs
            : cutter.meet(
                plan,
                inputs,
                inputs.stream().map(it -> it.isSplit() ? Route.STAY : it.byRow()).toList());
    boolean areAlike = arrived.stream().map(Placed::key).distinct().count() == 1;
    return inPlace(plan, arrived, (output, column) -> areAlike && output.equals(column));
  }

  /** Runs an operator where its first input lies. */
  static Placed inPlace(PlanNode plan, List<Placed> inputs, BiPredicate<Integer, Integer> holds) {
    return inputs.get(0).into(Cutter.over(plan, inputs), holds);
  }

  private static boolean isColumn(Expr expr, int position) {
    return (expr instanceof Expr.Special special && special.form() == Expr.Form.RELABEL)
        ? isColumn(special.operands().get(0), position)
        : expr instanceof Expr.Input input && input.position() == position;
  }

  private static <P extends PlanNode> Map.Entry<Class<?>, Placement<PlanNode>> entry(
      Class<P> kind, Placement<P> placement) {
    return Map.entry(
        kind, (node, inputs, cutter) -> placement.place(kind.cast(node), inputs, cutter));
  }
}
