package io.serai.sql.planner.rel;

import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Walks a plan, in which one node may have several parents. */
public final class Nodes {
  private Nodes() {}

  /** Each node once, parents before their inputs. */
  public static Set<RelNode> all(RelNode root) {
    Set<RelNode> nodes = new LinkedHashSet<>();
    collect(root, nodes);
    return nodes;
  }

  private static void collect(RelNode node, Set<RelNode> nodes) {
    if (nodes.add(node)) {
      node.getInputs().forEach(input -> collect(input, nodes));
    }
  }
}
