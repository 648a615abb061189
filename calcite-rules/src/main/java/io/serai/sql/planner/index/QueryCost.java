package io.serai.sql.planner.index;

import io.serai.sql.algebra.RelationScan;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.rel.Delta;
import io.serai.sql.planner.rel.Select;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** Roughly what it costs to run a finished plan once, by the rows that each operator takes in. */
public final class QueryCost {
  private final AccessPaths paths;
  private final Estimator estimator;
  private final Set<RelNode> counted = new HashSet<>();

  private QueryCost(AccessPaths paths) {
    this.paths = paths;
    this.estimator = paths.estimator();
  }

  public static double of(RelNode root, AccessPaths paths) {
    return new QueryCost(paths).cost(root);
  }

  private double cost(RelNode node) {
    if (!counted.add(node)) {
      return 0;
    }
    if (node instanceof RelationScan) {
      return estimator.rows(node) * Costs.SCAN;
    }
    if (node instanceof IndexAccess access) {
      return access.cost(paths) + (node.getInputs().size() > 1 ? cost(node.getInput(1)) : 0);
    }
    Select select = Select.of(node);
    if (select != null
        && !select.conditions().isEmpty()
        && select.inputs().size() == 1
        && undelta(select.inputs().get(0)) instanceof OrderedScan scan) {
      return scan.rowsRead(select.conditions(), estimator) * (Costs.SCAN + Costs.COMPUTE);
    }
    boolean isFree = node instanceof Delta || (select != null && select.conditions().isEmpty());
    double perRow = isFree ? 0 : select == null ? Costs.PROBE : Costs.COMPUTE;
    double cost = 0;
    for (RelNode input : select == null ? node.getInputs() : select.inputs()) {
      cost += cost(input) + perRow * estimator.rows(input);
    }
    return cost;
  }

  private static RelNode undelta(RelNode node) {
    return node instanceof Delta ? node.getInput(0) : node;
  }
}
