package io.serai.maintenance.demand;

import io.serai.core.type.Type;
import io.serai.sql.plan.PlanNode;
import io.serai.sql.plan.PlanNodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A node of a plan. Nodes of equal structure are one part, so parts compare by identity. */
final class Part {
  private final List<Part> inputs;
  private final PlanNode node;
  private final List<Type> types;
  private Rule rule;
  private final boolean removesRows;
  private int readers;

  private Part(PlanNode plan, List<Part> inputs) {
    List<PlanNode> scans = new ArrayList<>();
    for (Part input : inputs) {
      scans.add(Workspace.input(scans.size(), input.types));
      input.readers++;
    }
    this.inputs = inputs;
    this.node = plan.with(scans, UnaryOperator.identity());
    this.types = node.types();
    this.rule = Rules.of(node);
    this.removesRows = plan.mayRemoveRows(inputs.stream().anyMatch(Part::removesRows));
  }

  /** The parts of a plan, each after its inputs, so that the root comes last. */
  static List<Part> allOf(PlanNode root) {
    Map<List<?>, Part> parts = new LinkedHashMap<>();
    PlanNodes.<Part>rewrite(
        root,
        (node, inputs) ->
            parts.computeIfAbsent(
                List.of(node.getClass(), node.parameters(), inputs),
                shape -> new Part(node, inputs)));
    return List.copyOf(parts.values());
  }

  /** The node alone: each of its inputs is a {@link Workspace#input}. */
  PlanNode node() {
    return node;
  }

  List<Part> inputs() {
    return inputs;
  }

  Part input(int place) {
    return inputs.get(place);
  }

  List<Type> types() {
    return types;
  }

  Rule rule() {
    return rule;
  }

  /** Before it is used, gives it a rule that knows more than that of its kind. */
  void follow(Rule better) {
    rule = better;
  }

  /** Whether its rows may have negative weights. */
  boolean removesRows() {
    return removesRows;
  }

  /** Whether it has several readers, and is more than a pass over a table. */
  boolean isWorthHolding() {
    return readers > 1 && !isPassOverTable();
  }

  private boolean isPassOverTable() {
    return inputs.isEmpty() || (node instanceof PlanNode.Compute && input(0).isPassOverTable());
  }

  boolean hasCondition() {
    return node instanceof PlanNode.Compute compute
        && (!compute.conditions().isEmpty() || input(0).hasCondition());
  }
}
