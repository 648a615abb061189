package io.serai.sql.planner.explain;

import io.serai.core.remote.Keep;
import io.serai.sql.algebra.RelationScan;
import io.serai.sql.plan.SearchKey;
import io.serai.sql.planner.Keeping;
import io.serai.sql.planner.cost.Costs;
import io.serai.sql.planner.cost.Estimator;
import io.serai.sql.planner.join.BroadcastRows;
import io.serai.sql.planner.keep.KeptScan;
import io.serai.sql.planner.rel.NaturalJoin;
import io.serai.sql.planner.rel.NaturalJoin.Lookup;
import io.serai.sql.planner.rel.Nodes;
import io.serai.sql.planner.rel.Select;
import io.serai.sql.planner.subquery.PlanSize;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;

/**
 * EXPLAIN MAINTENANCE: the way of a changed row from each table to the view, and what is stored.
 */
public final class MaintenanceExplanation {
  private final Estimator estimator;
  private final Keeping keeping;
  private final Labels labels = new Labels();
  private final List<String> lines = new ArrayList<>();
  private final Map<Long, RelationScan> scans = new HashMap<>();
  private double totalCost;

  /** An operator, and by which of its inputs a change arrives. */
  private record Arrival(RelNode node, int input) {}

  private MaintenanceExplanation(Estimator estimator, Keeping keeping) {
    this.keeping = keeping;
    this.estimator = estimator;
  }

  public static List<String> of(RelNode root, Estimator estimator, Keeping keeping) {
    PlanSize.checkExplained(root);
    MaintenanceExplanation explanation = new MaintenanceExplanation(estimator, keeping);
    explanation.addChanges(root, new ArrayDeque<>());
    explanation.addStored(root);
    return explanation.lines;
  }

  /**
   * The mean cost of a changed row, with that of copying it, if every row of every input is as
   * likely to change.
   */
  public static double rowCost(RelNode root, Estimator estimator, Keeping keeping) {
    PlanSize.checkExplained(root);
    MaintenanceExplanation explanation = new MaintenanceExplanation(estimator, keeping);
    explanation.addChanges(root, new ArrayDeque<>());
    double rows = 0;
    double cost = explanation.totalCost;
    for (RelationScan scan : explanation.scans.values()) {
      rows += estimator.rows(scan);
      if (!keeping.lacks(scan.stored().id())) {
        cost += estimator.rows(scan) * Costs.index(Costs.width(scan));
      }
    }
    return rows == 0 ? 0 : cost / rows;
  }

  private void addChanges(RelNode node, Deque<Arrival> way) {
    if (node instanceof KeptScan kept) {
      way.push(new Arrival(kept, 0));
      addChanges(kept.input(), way);
      way.pop();
    } else if (node instanceof RelationScan scan) {
      Change change = new Change();
      way.forEach(change::pass);
      scans.put(scan.stored().id(), scan);
      totalCost += estimator.rows(scan) * change.cost;
      lines.add("Change of %s  (cost=%s)".formatted(scan.stored().name(), number(change.cost)));
      lines.addAll(change.steps);
      lines.add("  Update the view");
    }
    for (int input = 0; input < node.getInputs().size(); input++) {
      way.push(new Arrival(node, input));
      addChanges(node.getInput(input), way);
      way.pop();
    }
  }

  private void addStored(RelNode root) {
    lines.add("Stored");
    store("The view", root);
    for (RelNode node : Nodes.all(root)) {
      if (node instanceof Explainable own) {
        own.stored(labels).forEach(stored -> store(stored.title(), stored.rows()));
      } else if (node instanceof Aggregate aggregate) {
        store("Aggregate " + labels.aggregate(aggregate), node);
      } else if (node instanceof NaturalJoin join) {
        for (int input = 0; input < join.getInputs().size(); input++) {
          RelNode rows = join.getInput(input);
          for (SearchKey key : indexKeys(join, input)) {
            String holding = " holding " + Labels.list(labels.columns(rows));
            store("Index of " + IndexText.of(rows, key, labels) + holding, rows);
          }
        }
      }
    }
  }

  private void store(String what, RelNode rows) {
    String where = rows instanceof BroadcastRows ? ", whole on every member" : "";
    lines.add("  " + what + where + "  (" + Labels.rows(estimator.rows(rows)) + ")");
  }

  private static List<SearchKey> indexKeys(NaturalJoin join, int input) {
    return join.terms().stream()
        .flatMap(List::stream)
        .filter(lookup -> lookup.input() == input)
        .map(join::indexKey)
        .distinct()
        .toList();
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.3g" : "%.0f", value);
  }

  /** Follows one changed row, and adds up what it costs. */
  private final class Change {
    private final List<String> steps = new ArrayList<>();
    private double rows = 1;
    private double cost = Costs.COMPUTE;

    void pass(Arrival arrival) {
      RelNode node = arrival.node();
      Select select = Select.of(node);
      if (node instanceof KeptScan kept) {
        cost += rows * kept.upkeepCost();
        step(kept.title(labels));
      } else if (node instanceof Explainable own) {
        passOwn(own, arrival.input());
      } else if (node instanceof Filter filter && select != null) {
        cost += rows * Costs.COMPUTE;
        rows *= estimator.rows(filter) / estimator.rows(filter.getInput());
        step("Filter " + labels.conditions(select));
      } else if (node instanceof Aggregate aggregate) {
        cost += rows * Costs.accumulate(aggregate);
        fetch(rows * estimator.rows(aggregate.getInput()) / estimator.rows(aggregate), aggregate);
        step("Aggregate " + labels.aggregate(aggregate));
      } else if (node instanceof NaturalJoin join) {
        passJoin(join, arrival.input());
      }
    }

    private void passOwn(Explainable node, int input) {
      cost +=
          rows * (node.stored(labels).isEmpty() ? Costs.COMPUTE : Costs.index(Costs.width(node)));
      fetch(node.stored(labels).isEmpty() ? 0 : rows, node);
      rows *= estimator.rows(node) / estimator.rows(node.getInput(input));
      String text = node.step(input, labels);
      if (text != null) {
        step(text);
      }
    }

    private void passJoin(NaturalJoin join, int input) {
      RelNode own = join.getInput(input);
      cost += rows * indexKeys(join, input).size() * Costs.index(Costs.width(own));
      double share = rows / estimator.rows(own);
      for (Lookup lookup : join.terms().get(input)) {
        cost += rows * Costs.PROBE;
        fetch(rows + share * lookup.rows(), join.getInput(lookup.input()));
        rows = share * lookup.rows();
        cost += rows * Costs.match(Costs.width(join));
        step("Probe " + IndexText.of(join.getInput(lookup.input()), join.indexKey(lookup), labels));
      }
      if (!join.conditions().isEmpty()) {
        step("Keep matches where " + labels.conditions(join));
      }
    }

    /** Counts the keys sent and the rows got back, if they come from a source. */
    private void fetch(double fetched, RelNode from) {
      if (keeping.isReadBy(from, Keep.NOTHING)) {
        cost += fetched * Costs.REMOTE;
      }
    }

    private void step(String text) {
      steps.add("  " + text + "  (rows=" + number(rows) + ")");
    }
  }
}
