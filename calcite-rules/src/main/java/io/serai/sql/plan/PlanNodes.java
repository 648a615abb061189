package io.serai.sql.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Walks a plan. A node that has several parents is visited once. */
public final class PlanNodes {
  private PlanNodes() {}

  /** Works out something for each node from what it gave for the node's inputs. */
  public static <T> T rewrite(PlanNode root, BiFunction<PlanNode, List<T>, T> step) {
    return rewrite(root, PlanNode::inputs, step, new IdentityHashMap<>());
  }

  /** The ids of the tables and views that a plan reads. */
  public static Set<Long> relations(PlanNode root) {
    Set<Long> relations = new LinkedHashSet<>();
    PlanNodes.<Boolean>rewrite(
        root,
        (node, below) -> node instanceof PlanNode.Scan scan && relations.add(scan.relation()));
    return relations;
  }

  /** The distinct scans of a plan. */
  public static List<PlanNode.Scan> scans(PlanNode root) {
    Set<PlanNode.Scan> scans = new LinkedHashSet<>();
    PlanNodes.<Boolean>rewrite(
        root, (node, below) -> node instanceof PlanNode.Scan scan && scans.add(scan));
    return List.copyOf(scans);
  }

  /**
   * A value that is equal for plans that run alike, and no larger than the plan's distinct nodes.
   */
  public static List<?> outline(PlanNode root) {
    List<List<?>> shapes = new ArrayList<>();
    Map<List<?>, Integer> numbers = new HashMap<>();
    PlanNodes.<Integer>rewrite(
        root,
        PlanNodes::lastingInputs,
        (node, below) ->
            numbers.computeIfAbsent(
                List.of(node.getClass(), node.parameters(), below),
                shape -> {
                  shapes.add(shape);
                  return shapes.size();
                }),
        new IdentityHashMap<>());
    return shapes;
  }

  /** A part of a shared join needs its own plan only to fill. */
  private static List<PlanNode> lastingInputs(PlanNode node) {
    return node instanceof JoinPart part
        ? Stream.<PlanNode>ofNullable(part.whole()).toList()
        : node.inputs();
  }

  private static <T> T rewrite(
      PlanNode node,
      Function<PlanNode, List<PlanNode>> inputs,
      BiFunction<PlanNode, List<T>, T> step,
      IdentityHashMap<PlanNode, T> done) {
    T result = done.get(node);
    if (result == null) {
      List<T> below =
          inputs.apply(node).stream().map(input -> rewrite(input, inputs, step, done)).toList();
      result = step.apply(node, below);
      done.put(node, result);
    }
    return result;
  }
}
