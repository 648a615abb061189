package io.serai.maintenance.dataflow;

import io.serai.core.column.BatchSink;
import io.serai.maintenance.dataflow.Node.Mode;
import io.serai.maintenance.operator.Consolidation;
import io.serai.maintenance.operator.Operator;
import io.serai.maintenance.state.StateStore;
import io.serai.sql.plan.JoinPart;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.WholeJoin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes the nodes for one plan, using any that its dataflow has already. */
final class NodeBuilder {
  private final Map<Shape, Node> shared;
  private final Mode insertOnly;
  private final boolean runsOnce;
  private final StateStore state;
  private final Stopwatch stopwatch;
  private final IdentityHashMap<PlanNode, Node> built = new IdentityHashMap<>();

  /** The nodes whose first step may send negative weights. */
  private final Set<Node> removing = new HashSet<>();

  /**
   * @param insertOnly the mode of a node whose inputs remove no row in the first step
   */
  NodeBuilder(Map<Shape, Node> shared, Mode insertOnly, StateStore state, Stopwatch stopwatch) {
    this.shared = shared;
    this.insertOnly = insertOnly;
    this.runsOnce = insertOnly != Mode.MAINTAINED;
    this.state = state;
    this.stopwatch = stopwatch;
  }

  /**
   * Returns the last node, which sends the sink no row that the same step takes back.
   *
   * @param netting makes the operator that sees to that, where rows cannot just stream
   */
  Node endingIn(PlanNode plan, BatchSink sink, Function<StateStore, Operator> netting) {
    Node last = node(plan);
    boolean mayStream = runsOnce && !removing.contains(last);
    return endingIn(plan, mayStream ? own -> Operator.into(sink) : netting);
  }

  Node endingIn(PlanNode plan, Function<StateStore, Operator> end) {
    return after(node(plan), node -> end.apply(node.state()));
  }

  /** The node that picks a part's rows out of those of a running join. */
  Node source(JoinPart part, Node whole) {
    built.put(whole.plan, whole);
    return node(part.from((WholeJoin) whole.plan));
  }

  private Node node(PlanNode plan) {
    Node node = built.get(plan);
    if (node == null) {
      node = sharedNode(plan, inputs(plan));
      built.put(plan, node);
    }
    return node;
  }

  private List<Node> inputs(PlanNode plan) {
    List<Node> inputs = new ArrayList<>();
    for (PlanNode inputPlan :
        plan instanceof JoinPart part ? List.of(part.firstSource()) : plan.inputs()) {
      Node input = node(inputPlan);
      // A batch must reach the two sides of a self-join one after the other.
      while (plan.pairsInputs() && inputs.contains(input)) {
        input = sharedNode(sameRows(input), List.of(input));
      }
      if (plan.needsNetInput() && removing.contains(input)) {
        input = after(input, node -> new Consolidation(inputPlan.types(), node.state(), node));
      }
      inputs.add(input);
    }
    return inputs;
  }

  private Node sharedNode(PlanNode plan, List<Node> inputs) {
    Node node =
        shared.computeIfAbsent(
            Shape.of(plan, inputs), shape -> create(plan, inputs, Operators::of));
    if (plan.mayRemoveRows(anyRemoves(inputs))) {
      removing.add(node);
    }
    return node;
  }

  /** A node that stands for no part of the plan, and is never shared. */
  private Node after(Node input, Function<Node, Operator> operator) {
    return create(sameRows(input), List.of(input), operator);
  }

  private Node create(PlanNode plan, List<Node> inputs, Function<Node, Operator> operator) {
    Mode mode = runsOnce && anyRemoves(inputs) ? Mode.ONCE : insertOnly;
    return new Node(plan, inputs, mode, state.child(), stopwatch, operator);
  }

  private boolean anyRemoves(List<Node> inputs) {
    return inputs.stream().anyMatch(removing::contains);
  }

  private static PlanNode sameRows(Node input) {
    return new PlanNode.Union(List.of(input.plan));
  }
}
