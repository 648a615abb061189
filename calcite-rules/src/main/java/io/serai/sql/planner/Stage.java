package io.serai.sql.planner;

import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Rule;
import java.util.List;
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
    planner.setRoot(root);
    return planner.findBestExp();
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
