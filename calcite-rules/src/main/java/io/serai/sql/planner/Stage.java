package io.serai.sql.planner;

import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** Rules that are applied until none applies. At each node, an earlier rule is tried first. */
final class Stage {
  private final List<Rule<?>> rules;
  private final HepProgram program;

  Stage(Rule<?>... rules) {
    this.rules = List.of(rules);
    this.program =
        HepProgram.builder()
            .addMatchOrder(HepMatchOrder.ARBITRARY)
            .addRuleCollection(List.<RelOptRule>of(rules))
            .build();
  }

  /** Leaves the given nodes as they are. Most stages have nothing to do, and start no planner. */
  RelNode run(RelNode root) {
    if (!mayApply(root)) {
      return root;
    }
    HepPlanner planner = new HepPlanner(program);
    // Otherwise it walks a node with several parents once for each path to it.
    planner.setLargePlanMode(true);
    planner.setRoot(register(root, planner, new HashMap<>()));
    return planner.findBestExp();
  }

  /**
   * Moves a {@link Delta} down to the leaves, and derives a node with several parents once. A
   * HepPlanner would derive it again for each path to it, of which there can be millions.
   */
  RelNode derive(RelNode root) {
    return descend(new Delta(root));
  }

  /** Tries the rules from the root down, so that they see all that a node's parent needs of it. */
  RelNode descend(RelNode root) {
    return derive(root, new HashMap<>());
  }

  private RelNode derive(RelNode node, Map<List<Object>, RelNode> done) {
    List<Object> key =
        node instanceof Delta ? List.of(Delta.class, node.getInput(0)) : List.of(node);
    RelNode derived = done.get(key);
    if (derived == null) {
      derived = deriveAnew(node, done);
      done.put(key, derived);
    }
    return derived;
  }

  private RelNode deriveAnew(RelNode node, Map<List<Object>, RelNode> done) {
    for (Rule<?> rule : rules) {
      RelNode rewritten = rule.apply(node);
      if (rewritten != null) {
        return derive(rewritten, done);
      }
    }
    List<RelNode> inputs = new ArrayList<>();
    for (RelNode input : node.getInputs()) {
      inputs.add(derive(input, done));
    }
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  /** A node's vertex. Given the root alone, the planner would copy a node for each path to it. */
  private static RelNode register(RelNode node, HepPlanner planner, Map<RelNode, RelNode> done) {
    RelNode vertex = done.get(node);
    if (vertex == null) {
      List<RelNode> inputs = new ArrayList<>();
      for (RelNode input : node.getInputs()) {
        inputs.add(register(input, planner, done));
      }
      planner.setRoot(inputs.isEmpty() ? node : node.copy(node.getTraitSet(), inputs));
      vertex = Objects.requireNonNull(planner.getRoot());
      done.put(node, vertex);
    }
    return vertex;
  }

  private boolean mayApply(RelNode root) {
    for (RelNode node : Nodes.all(root)) {
      for (Rule<?> rule : rules) {
        if (rule.mayApply(node)) {
          return true;
        }
      }
    }
    return false;
  }
}
