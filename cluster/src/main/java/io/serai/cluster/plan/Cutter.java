package io.serai.cluster.plan;

import io.serai.core.table.Layout;
import io.serai.core.table.Selection;
import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Cuts one plan into channels, wherever a {@link Placements placement} moves rows. */
final class Cutter {
  private final Channels numbering;
  private final int members;
  private final Map<Long, Channel> channels = new LinkedHashMap<>();

  Cutter(Channels numbering, int members) {
    this.numbering = numbering;
    this.members = members;
  }

  List<Channel> cut(PlanNode plan) {
    Placed root = PlanNodes.rewrite(plan, (node, inputs) -> Placements.of(node, inputs, this));
    Channel result =
        numbering.unshared(
            root.plan(), root.stage(), root.member(), Route.to(Channel.LEADER), Channel.END);
    channels.put(result.id(), result);
    return List.copyOf(channels.values());
  }

  /** Where all of some rows can meet: different rows on different members, as chance has it. */
  int homeOf(Placed rows) {
    return rows.isOnLeader() || rows.isSplit()
        ? Math.floorMod(Channels.outline(rows.plan()).hashCode(), members)
        : rows.member();
  }

  /** Brings an operator's inputs, each by its route, to the first stage that all can reach. */
  List<Placed> meet(PlanNode operator, List<Placed> inputs, List<Route> routes) {
    int stage = 0;
    for (int i = 0; i < inputs.size(); i++) {
      stage =
          Math.max(stage, inputs.get(i).stage() + (stays(inputs.get(i), routes.get(i)) ? 0 : 1));
    }
    List<Placed> arrived = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Placed input = inputs.get(i);
      Route route = stays(input, routes.get(i)) ? Route.STAY : routes.get(i);
      arrived.add(input.stage() == stage ? input : send(input, route, stage, operator));
    }
    return arrived;
  }

  Placed bring(PlanNode operator, Placed input, Route route) {
    return meet(operator, List.of(input), List.of(route)).get(0);
  }

  /** The operator over the fragments that stand for its inputs. */
  static PlanNode over(PlanNode operator, List<Placed> inputs) {
    return operator.with(inputs.stream().map(Placed::plan).toList(), UnaryOperator.identity());
  }

  private static boolean stays(Placed rows, Route route) {
    return route.kind() == Route.Kind.STAY
        || (route.kind() == Route.Kind.ONE
            && !rows.isOnLeader()
            && rows.member() == route.member());
  }

  private Placed send(Placed rows, Route route, int toStage, PlanNode reader) {
    PlanNode plan = route.combines() ? over(reader, List.of(rows)) : rows.plan();
    Channel channel = numbering.shared(plan, rows.stage(), rows.member(), route, toStage);
    channels.put(channel.id(), channel);
    List<Type> types = rows.plan().types();
    PlanNode scan =
        new PlanNode.Scan(channel.id(), Selection.of(Layout.bag(types).columnIds()), types);
    return switch (route.kind()) {
      case STAY -> new Placed(scan, toStage, rows.member(), rows.key());
      case ONE -> new Placed(scan, toStage, route.member(), List.of());
      case EVERY -> new Placed(scan, toStage, Channel.ALL, List.of());
      case BY_KEY ->
          new Placed(
              scan,
              toStage,
              Channel.ALL,
              route.isCanonical() ? List.of() : route.key().stream().map(Set::of).toList());
    };
  }
}
