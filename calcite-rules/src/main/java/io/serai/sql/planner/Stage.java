package io.serai.sql.planner;

import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;

/** Rules that are applied until none applies. At each node, an earlier rule is tried first. */
final class Stage {
  private final List<Rule<?>> rules;
  private final HepProgram program;

  Stage(Rule<?>... rules) {
    this.rules = List.of(rules);
    this.program = HepProgram.builder().addRuleCollection(List.<RelOptRule>of(rules)).build();
  }

  /** Leaves the given nodes as they are. Most stages have nothing to do, and start no planner. */
  RelNode run(RelNode root) {
    if (!mayApply(root)) {
      return root;
    }
    HepPlanner planner = new HepPlanner(program);
    // Otherwise it walks a node with several parents once for each path to it.
    planner.setLargePlanMode(true);
    planner.setRoot(root);
    return planner.findBestExp();
  }

  /**
   * Moves a {@link Delta} down to the leaves, and derives a node with several parents once. A
   * HepPlanner would derive it again for each path to it, of which there can be millions.
   */
  RelNode derive(RelNode root) {
    return derive(new Delta(root), new HashMap<>());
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
