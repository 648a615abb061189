package io.serai.cluster.plan;

import com.google.common.collect.Lists;
import io.serai.sql.plan.Broadcast;
import io.serai.sql.plan.Match;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.plan.Threshold;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Places the operators that pair rows. Inputs with a key in common are split by it, and any other
 * goes whole to each member. So every pair is found once.
 */
final class JoinPlacements {
  private JoinPlacements() {}

  static Placed join(PlanNode.Join plan, List<Placed> inputs, Cutter cutter) {
    EqualColumns equal = new EqualColumns(plan);
    List<Integer> large =
        IntStream.range(0, inputs.size())
            .filter(input -> !(plan.inputs().get(input) instanceof Broadcast))
            .boxed()
            .toList();
    // The planner puts the largest last.
    int largest = large.isEmpty() ? inputs.size() - 1 : large.get(large.size() - 1);
    List<Integer> hub = hub(equal, large, largest);
    List<List<Integer>> keys = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      List<Integer> variables = equal.ofInput(input);
      keys.add(
          variables.containsAll(hub) ? hub.stream().map(variables::indexOf).toList() : List.of());
    }
    List<Placed> arrived = cutter.meet(plan, inputs, routes(inputs, keys, largest));
    return arrived
        .get(largest)
        .into(
            Cutter.over(plan, arrived),
            (output, column) -> equal.ofOutput(output) == equal.ofInput(largest).get(column));
  }

  static Placed match(Match plan, List<Placed> inputs, Cutter cutter) {
    // A side whose rows are shown by themselves must not be on several members.
    boolean mayCopyRight = plan.right().shown() == Match.Shown.NONE;
    boolean mayCopyLeft = plan.left().shown() == Match.Shown.NONE;
    boolean isKeyed =
        !plan.left().key().equalities().isEmpty()
            && !(mayCopyRight && plan.right().rows() instanceof Broadcast);
    if (!isKeyed && !mayCopyRight && !mayCopyLeft) {
      return GroupPlacements.onOneMember(plan, inputs, cutter);
    }
    int anchor = mayCopyRight ? Match.LEFT : Match.RIGHT;
    List<List<Integer>> keys =
        IntStream.range(0, inputs.size())
            .mapToObj(input -> isKeyed ? hashed(plan.side(input).key()) : List.<Integer>of())
            .toList();
    List<Placed> arrived = cutter.meet(plan, inputs, routes(inputs, keys, anchor));
    boolean isPadded = !mayCopyRight && !mayCopyLeft;
    int first = anchor == Match.LEFT ? 0 : plan.left().rows().types().size();
    return arrived
        .get(anchor)
        .into(
            Cutter.over(plan, arrived), (output, column) -> !isPadded && output == first + column);
  }

  static Placed threshold(Threshold plan, List<Placed> inputs, Cutter cutter) {
    List<Integer> ofBound = IntStream.range(0, plan.partition().size()).boxed().toList();
    List<Route> routes = routes(inputs, List.of(plan.partition(), ofBound), 0);
    return Placements.inPlace(plan, cutter.meet(plan, inputs, routes), Integer::equals);
  }

  /** The variables that the largest input has in common with as many large ones as can be. */
  private static List<Integer> hub(EqualColumns equal, List<Integer> large, int largest) {
    List<Integer> variables = equal.ofInput(largest).stream().distinct().toList();
    List<List<Integer>> holders =
        variables.stream()
            .map(it -> large.stream().filter(input -> equal.ofInput(input).contains(it)).toList())
            .toList();
    List<Integer> most =
        holders.stream().max(Comparator.comparingInt(List::size)).orElse(List.of());
    return IntStream.range(0, variables.size())
        .filter(i -> most.size() > 1 && holders.get(i).equals(most))
        .mapToObj(variables::get)
        .toList();
  }

  /**
   * The route of each input.
   *
   * @param keys for each input, the columns that equal those of the others; none if it goes whole
   * @param anchor the input that never goes whole
   */
  private static List<Route> routes(List<Placed> inputs, List<List<Integer>> keys, int anchor) {
    Placed anchored = inputs.get(anchor);
    boolean isKeyed = !keys.get(anchor).isEmpty();
    List<Integer> parts = partsToHash(inputs, keys, keys.get(anchor).size());
    List<Route> routes = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      List<Integer> key = keys.get(input);
      if (!isKeyed) {
        routes.add(input == anchor ? anchored.anywhere() : anchored.alongside());
      } else if (key.isEmpty()) {
        routes.add(Route.EVERY);
      } else if (partsHashed(inputs.get(input), key).equals(parts)) {
        routes.add(Route.STAY);
      } else {
        routes.add(Route.byKey(parts.stream().map(key::get).toList(), false));
      }
    }
    return routes;
  }

  /** Those parts of the key by which an input is split already, or else all. */
  private static List<Integer> partsToHash(
      List<Placed> inputs, List<List<Integer>> keys, int width) {
    return Lists.reverse(IntStream.range(0, inputs.size()).boxed().toList()).stream()
        .map(input -> partsHashed(inputs.get(input), keys.get(input)))
        .filter(parts -> !parts.isEmpty())
        .findFirst()
        .orElseGet(() -> IntStream.range(0, width).boxed().toList());
  }

  /** By which parts of a key some rows are split; none if it is by anything else. */
  private static List<Integer> partsHashed(Placed rows, List<Integer> key) {
    List<Integer> parts = new ArrayList<>();
    for (Set<Integer> columns : rows.key()) {
      columns.stream().mapToInt(key::indexOf).filter(at -> at >= 0).min().ifPresent(parts::add);
    }
    return parts.size() == rows.key().size() ? parts : List.of();
  }

  private static List<Integer> hashed(SearchKey key) {
    return key.positions().subList(0, key.equalities().size());
  }
}
