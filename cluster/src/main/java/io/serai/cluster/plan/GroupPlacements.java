package io.serai.cluster.plan;

import static io.serai.cluster.plan.Placements.inPlace;

import io.serai.cluster.exchange.Combiner;
import io.serai.core.type.Type;
import io.serai.maintenance.scan.PartialGroups;
import io.serai.sql.plan.AggregateCall.Function;
import io.serai.sql.plan.Cut;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.TopNNode;
import io.serai.sql.plan.WindowNode;
import java.util.Collections;
import java.util.List;

/**
 * Places the operators that need all rows of a group on one member. Where all rows are one group,
 * each member first reduces its own as far as it can.
 */
final class GroupPlacements {
  private GroupPlacements() {}

  static Placed aggregate(PlanNode.Aggregate plan, List<Placed> inputs, Cutter cutter) {
    Placed rows = inputs.get(0);
    boolean keepsValues =
        plan.calls().stream()
            .anyMatch(call -> call.function() == Function.MIN || call.function() == Function.MAX);
    if (plan.key().isEmpty() && keepsValues && PartialGroups.addUp(plan) && canSplit(rows)) {
      Placed parts = onEachMember(plan, rows, cutter);
      return onOneMember(PartialGroups.total(plan, parts.plan()), List.of(parts), cutter);
    }
    Route route = together(rows, plan.key(), false, cutter);
    Placed arrived = cutter.bring(plan, rows, Combiner.suits(plan) ? route.combining() : route);
    List<Integer> key = plan.key();
    return inPlace(
        plan,
        List.of(arrived),
        (output, column) -> output < key.size() && key.get(output).equals(column));
  }

  static Placed topN(TopNNode plan, List<Placed> inputs, Cutter cutter) {
    Placed rows = inputs.get(0);
    List<Integer> partition = plan.partitioning().partition();
    if (partition.isEmpty() && plan.cut().limit() != null && canSplit(rows)) {
      Cut fromFirst = new Cut(0, plan.cut().end(), plan.cut().unit());
      rows = onEachMember(new TopNNode(rows.plan(), plan.partitioning(), fromFirst), rows, cutter);
    }
    return byPartition(plan, rows, partition, cutter);
  }

  static Placed window(WindowNode plan, List<Placed> inputs, Cutter cutter) {
    return byPartition(plan, inputs.get(0), plan.partitioning().partition(), cutter);
  }

  /** Recursion runs so, since its rows cannot go round a job's graph. */
  static Placed onOneMember(PlanNode plan, List<Placed> inputs, Cutter cutter) {
    if (inputs.isEmpty()) {
      return Placements.onLeader(plan, inputs, cutter);
    }
    Route home = Route.to(cutter.homeOf(inputs.get(inputs.size() - 1)));
    List<Placed> arrived = cutter.meet(plan, inputs, Collections.nCopies(inputs.size(), home));
    return inPlace(plan, arrived, (output, column) -> false);
  }

  private static Placed byPartition(
      PlanNode plan, Placed rows, List<Integer> partition, Cutter cutter) {
    Placed arrived = cutter.bring(plan, rows, together(rows, partition, true, cutter));
    return inPlace(plan, List.of(arrived), Integer::equals);
  }

  private static Placed onEachMember(PlanNode plan, Placed rows, Cutter cutter) {
    Placed arrived = cutter.bring(plan, rows, rows.anywhere());
    return inPlace(plan, List.of(arrived), (output, column) -> false);
  }

  private static boolean canSplit(Placed rows) {
    return rows.isOnLeader() || rows.isSplit();
  }

  /** The route after which rows that agree in some columns lie together. */
  private static Route together(
      Placed rows, List<Integer> columns, boolean bySqlEquality, Cutter cutter) {
    if (columns.isEmpty() || !canSplit(rows)) {
      return Route.to(cutter.homeOf(rows));
    }
    List<Type> types = rows.plan().types();
    List<Integer> identical =
        columns.stream().filter(at -> !bySqlEquality || types.get(at).hasOneForm()).toList();
    return rows.isSplitWithin(identical)
        ? Route.STAY
        : Route.byKey(columns, identical.size() < columns.size());
  }
}
